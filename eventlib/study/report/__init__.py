"""The report: `assemble` fills the templates from the manifests, and `pages` makes the HTML."""
