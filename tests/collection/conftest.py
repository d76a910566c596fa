import random

import pytest

from keywright import Document

THEMES = {
    "Soil": ["compost heap", "earthworms", "clay soil"],
    "Water": ["rain barrel", "drip irrigation", "watering can"],
    "Pests": ["aphids", "slug pellets", "ladybirds"],
}
SENTENCES = [
    "Every gardener depends on {}.",
    "We looked again at {} in the spring.",
    "Most advice about {} is simple.",
    "Nothing matters more than {} here.",
]
ASKING = [
    "Has anyone tried {} for this?",
    "I would love to read about {} some day.",
    "We moved to {} last spring and never looked back.",
    "How does it compare with {}?",
]


def prose(subjects, seed):
    sentences = [s.format(subject) for subject in subjects for s in SENTENCES]
    random.Random(seed).shuffle(sentences)
    return " ".join(sentences)


@pytest.fixture
def book():
    """Three chapters of three sections, all on the vegetable garden, and an acknowledgment."""
    sections = [
        Document(
            prose(["the vegetable garden", subject], number),
            subject.capitalize(),
            f"{chapter}/{number}",
            headings=(chapter, subject.capitalize()),
        )
        for chapter, subjects in THEMES.items()
        for number, subject in enumerate(subjects)
    ]
    thanks = prose(["the Arts Council"] * 5, 0)
    return [*sections, Document(thanks, "Acknowledgments", "thanks", headings=("Acknowledgments",))]


@pytest.fixture
def site():
    """Sixty posts, first on Subversion and then on Docker, whose readers ask for Kubernetes."""
    posts = []
    for number in range(60):
        tool = "Subversion" if number < 40 else "Docker"
        comments = ["Thanks, great post!", ASKING[number % 4].format(tool)]
        if number % 5 == 0:
            comments.append(ASKING[(number + 1) % 4].format("Kubernetes"))
        if number == 7:
            comments += [f"Mercurial did it in {year}, and I miss Mercurial." for year in range(40)]
        text = prose([tool, "the build server"], number)
        posts.append(
            Document(
                text + " Some use Kubernetes." * (number == 50),
                f"Notes on {tool}, part {number}",
                f"post-{number}",
                comments=comments,
                url=f"https://example.org/{number}",
                date=f"{2015 + number // 10}-03-{number % 10 + 1:02}",
            )
        )
    return posts
