"""Take a user's corrections to stories and incidents, and keep them when articles are added.

``edited_sheets`` pairs each row of a workbook with the one that was written, and ``regrouping``
works out merges and splits, alike for both kinds of result. ``story_sheets`` and
``incident_sheets`` put the results together again. In an update, ``adding`` says which articles are
new, and ``story_updates`` and ``incident_updates`` join what was found to what a user has settled.
"""
