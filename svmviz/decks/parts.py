"""What a slide may show, or hide. Decks store these names, so they never change."""

from svmviz.locale import N_

SHOWN = {
    # Tools
    "draw": N_("Pens"),
    "spray": N_("Spray brush"),
    "move": N_("Move and inspect"),
    "erase": N_("Erase"),
    "flip": N_("Flip label"),
    "zoom": N_("Zoom"),
    # Figures
    "figures": N_("The page's figures"),
    "margin": N_("Margin"),
    "support": N_("Support vectors"),
    "mistakes": N_("Mistakes"),
    "outliers": N_("Outliers"),
    "train_accuracy": N_("Train accuracy"),
    "test_accuracy": N_("Test accuracy"),
    "precision": N_("Precision"),
    "recall": N_("Recall"),
    # The rest of the readout
    "headline": N_("How the run ended"),
    "equation": N_("w and b"),
    "verdict": N_("Check against scikit-learn"),
    "summary": N_("A sentence, and the maths when asked for"),
    "chart": N_("Chart"),
    # The run
    "play": N_("Play alone"),
    "transport": N_("Playback"),
    "step": N_("Each step explained"),
    "exercises": N_("Your turn and exercises"),
}
HIDDEN = ("notation", "street", "rings", "plane")

# For a slide that does not say. It also gets those of `WHEN_NAMED` that its words mention.
USUAL = (
    *("draw", "move", "erase", "headline", "figures", "summary"),
    *("chart", "transport", "step", "exercises"),
)
WHEN_NAMED = {
    "spray": "spray|brush|喷",
    "flip": "flip|翻转",
    "zoom": r"zoom|\bpan\b|缩放|放大|缩小",
    "verdict": "badge|verdict|scikit|SVC|徽标",
}
EDITING = ("draw", "move", "erase", "transport")  # what a teacher needs to change a slide's scene
