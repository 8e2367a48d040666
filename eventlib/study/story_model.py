"""Rebuild the bundled story model from the development topics: ``make models``."""

from eventlib.atomic import write_whole
from eventlib.corpora.ecbplus import read_stories
from eventlib.corpora.fetch import fetch_source
from eventlib.corpora.spark import read_propositions
from eventlib.evaluation.stories import is_development
from eventlib.stories.fitting import fit_story_model
from eventlib.tasks.story import MODEL_FILE


def main() -> None:
    spark = [s for s in read_propositions(fetch_source("spark")) if is_development(s.topic)]
    ecbplus = [s for s in read_stories(fetch_source("ecbplus")) if is_development(s[0].group)]
    model = fit_story_model([(story.articles, story.propositions) for story in spark], ecbplus)
    write_whole(MODEL_FILE, model.to_json())
    print(f"{MODEL_FILE.name}: fitted to {len(spark) + len(ecbplus)} stories")


if __name__ == "__main__":
    main()
