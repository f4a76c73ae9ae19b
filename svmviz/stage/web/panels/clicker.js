/** A clicker goes from a slide's question through its steps to the answer, and on. */

const SINGLE_STEPS = 8; // after which it plays the rest of a run

/** @type {(stage: import("../stage.js").Stage, by: number) => void} */
export function click(stage, by) {
  const { queue, view, playback, desk, card, layout } = stage;
  const start = view.fit.step ?? playback.rest;
  const { hasAnswer } = card;
  if (desk.revealed && hasAnswer) return by > 0 ? card.turn(1) : card.reveal(false);
  const act = () => {
    const { step, steps, playing } = playback;
    const continuous = stage.shown.runs.some((run) => !run.recorded);
    // A sweep through a setting is not a solver's steps, and an outdated run has none to show.
    const hasSteps =
      layout.has("play", "transport") &&
      (continuous || stage.showing.current) &&
      !stage.plots[0]?.run?.setsAt(step);
    if (by < 0) {
      if (!hasSteps || step <= start) card.turn(-1);
      else playback.seek(continuous || step > start + SINGLE_STEPS ? start : step - 1);
    } else if (playing) playback.seek(steps);
    else if (!hasSteps || step >= steps) hasAnswer ? card.reveal(true) : card.turn(1);
    else if (continuous || step >= start + SINGLE_STEPS) playback.toggle();
    else {
      playback.seek(step);
      playback.stepBy(1);
      // A second click before the next frame counts from the new step.
      playback.position = Math.max(playback.position, step + 1e-6);
    }
  };
  if (view.session && !queue.away) stage.onTheRun(act);
  else act();
}
