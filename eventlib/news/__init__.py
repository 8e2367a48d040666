"""Our own tool for people's articles. The papers' methods do not depend on it."""
