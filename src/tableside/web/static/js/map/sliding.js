// Moving something at every frame. Chromium sorts the whole page into layers again when a style
// changes, which is slow on a full table, but not when a paused animation is wound on.

const FAR = 100_000;

// Returns a function that sets a number in the property, or without one, lets the property go.
export function dial(element, property, written, most = FAR) {
  let animation;
  return (value) => {
    if (value === undefined) {
      animation?.cancel();
      animation = null;
      return;
    }
    const ends = { [property]: [written(-most), written(most)] };
    animation ??= element.animate(ends, { duration: 2 * FAR, fill: "both" });
    if (animation.playState !== "paused") animation.pause();
    animation.currentTime = FAR * (1 + value / most);
  };
}

export function slider(element) {
  const across = dial(element, "translate", (it) => `${it}px`);
  const down = dial(element, "transform", (it) => `translateY(${it}px)`);
  return ([x, y] = []) => {
    across(x);
    down(y);
  };
}
