// Moves a horse along the track. Every animation here ends by itself, so an idle page does no work.
const STRIDE_MS = 320;

export const motionIsWelcome = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

// Takes a <race-runner> through these positions, the last of which is where the page has put it.
export function gallop(runner, positions, duration, easing) {
  const finish = positions[positions.length - 1];
  const path = positions.map((position) => ({ transform: `translateX(${position - finish}%)` }));
  runner.animate(path, { duration, easing });

  const strides = { duration: STRIDE_MS, iterations: Math.round(duration / STRIDE_MS), easing: "ease-in-out" };
  const swing = (part, transform) => runner.querySelector(part).animate({ transform: ["none", transform, "none"] }, strides);
  swing(".hind-legs", "rotate(-58deg)");
  swing(".fore-legs", "rotate(66deg)");
  swing(".runner", "translateY(-5%) rotate(2.5deg)");
}
