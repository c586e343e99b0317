"""What each part of the page is for, by its anchor."""

TRACING = "Choose any dotted score to see the fits behind it, with their seeds and parameters."

INTRODUCTIONS = {
    "losses": "The verdict gives each loss in points. Here it is a share of the clean accuracy, "
    "with an interval that shows how much of it could be chance.",
    "ranks": "The evidence behind the verdict, in the terms of a paper. Another classifier may "
    "lead under a single noise setting; the recommendation rests on all of them together.",
    "equivalence": "A test that finds no difference has not shown that there is none. These are "
    "the chances that a difference is too small to matter.",
    "metrics": "The same predictions, scored in other ways.",
    "ablations": "Variants of one classifier. They are kept out of the ranks, and each is tested "
    "against that classifier alone.",
    "scores": TRACING,
    "pairs": "Every classifier against every other.",
    "parameters": "Each fit tunes its own parameters on its training rows, so one score may rest "
    "on several choices. Choose a dotted score in any table above to see them all.",
}
