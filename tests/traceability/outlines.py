"""The shape of each published rulebook, without its text."""

# Section: (paragraphs, bullets)
OUTLINES = {
    "kota-bunga": {
        "Overview": (5, 0),
        "Key Point": (0, 3),
        "Components": (0, 1),
        "Setup": (2, 4),
        "General Rule": (0, 7),
        "Gameplay": (1, 0),
        "Starting a Trick": (0, 2),
        "Beating the Previous Set": (0, 2),
        "Passing": (0, 4),
        "Winner": (0, 1),
        "Disclaimer": (1, 0),
    },
    "bella-bluemchen": {
        "Contents": (0, 5),
        "Game Idea": (1, 0),
        "Preparation of the Game": (1, 0),
        "How to Play": (5, 2),
        "End of the Game": (1, 0),
        "Variation for Experienced Flower Sheep": (1, 0),
    },
}

NOT_RULES = {
    "kota-bunga": {
        "Overview, paragraphs 1-2": "the story",
        "Key Point, bullet 1": "advice on age",
        "Key Point, bullet 3": "how long a game tends to take",
        "General Rule, bullet 4": "it only introduces the two bullets after it",
        "Disclaimer, paragraph 1": "a note on the art",
    },
    "bella-bluemchen": {
        "Contents, bullet 5": "the rulebook itself",
    },
}
