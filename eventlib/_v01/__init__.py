"""Helpers that only the notebooks of release 0.1.0 use. Nothing else imports them.

They are reached by their old paths, through the table in ``eventlib.study.aliases``. Most run one
fixed design; today's notebooks have their designs in their cells.
"""
