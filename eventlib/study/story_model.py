"""Rebuild the bundled story model from ECB+'s development topics: ``make models``."""

from eventlib.atomic import write_whole
from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.fetch import fetch_source
from eventlib.metrics.stories import is_development
from eventlib.news.stories.fitting import aligned_to_one, fit_story_model
from eventlib.news.stories.story_model import MODEL_FILE


def main() -> None:
    stories = [s for s in read_stories(fetch_source("ecbplus")) if is_development(s[0].group)]
    aligned = [aligned_to_one(story, place) for story in stories for place in (0, len(story) - 1)]
    model = fit_story_model(aligned, stories)
    write_whole(MODEL_FILE, model.to_json())
    print(f"{MODEL_FILE.name}: fitted to {len(stories)} stories")


if __name__ == "__main__":
    main()
