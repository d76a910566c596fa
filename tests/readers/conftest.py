import random

import pytest

from keywright import Document, Model

TOPICS = {
    "heating": ["heat pump", "radiator", "insulation", "thermostat", "boiler"],
    "baking": ["sourdough", "oven", "flour", "yeast", "crust"],
    "stars": ["telescope", "eyepiece", "galaxy", "nebula", "tripod"],
    "cycling": ["bicycle", "helmet", "saddle", "pedal", "tyre"],
}
FRAMES = ["We like the {} here.", "Is the {} worth it?", "My {} was cheap.", "Look at a {} first."]


def sentences(subjects, chance):
    return [chance.choice(FRAMES).format(subject) for subject in subjects]


def posts():
    """Six posts a topic. All mention the site's gadget, and those on baking are found funny."""
    chance = random.Random(0)
    for topic, subjects in TOPICS.items():
        for number in range(6):
            text = " ".join(sentences([*chance.sample(subjects, 4), "gadget", "gadget"], chance))
            yield Document(
                text,
                f"On {topic}, {number}",
                f"{topic}-{number}",
                comments=sentences(chance.sample(subjects, 2), chance),
                reactions={"Funny": 9 + number if topic == "baking" else 1, "Useful": 5},
                url=f"https://example.org/{topic}/{number}",
            )


@pytest.fixture(scope="session")
def archive():
    return list(posts())


@pytest.fixture(scope="session")
def site(tmp_path_factory, archive):
    """Shared by many tests, so none may change it."""
    with Model.open(tmp_path_factory.mktemp("site"), create=True) as model:
        model.train(archive)
        yield model


@pytest.fixture
def own_site(tmp_path, archive):
    with Model.open(tmp_path / "model", create=True) as model:
        model.train(archive)
        yield model


@pytest.fixture
def article():
    return Document(
        "A heat pump moves warmth indoors. The heat pump needs a large radiator. Buy the gadget.",
        "Living with a heat pump",
        "new",
        comments=[
            "Our heat pump works well, but the noise keeps the neighbours awake.",
            "How much noise is normal? This was useful.",
            "Rubber feet cut the noise. Very useful, though not clear on costs.",
        ],
    )
