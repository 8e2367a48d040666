"""Our own tool for people's articles. The papers' methods do not depend on it."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(__name__, {"clean_span": "clean"})
