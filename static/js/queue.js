// Taps wait here, and go to the server one at a time in the order that they were made.

export class Queue {
  // `send(tap)` returns a promise. `onFailure(taps, error)` gets every tap that was given up.
  constructor({ send, onFailure, onIdle }) {
    Object.assign(this, { send, onFailure, onIdle, taps: [] });
  }

  get busy() {
    return this.taps.length > 0;
  }

  add(tap) {
    const last = this.taps[this.taps.length - 1];
    if (last && last.url === tap.url && JSON.stringify(last.values) === JSON.stringify(tap.values)) return;
    tap.button.dataset.pending = "";
    if (this.taps.push(tap) === 1) this.drain();
  }

  async drain() {
    while (this.busy) {
      try {
        await this.send(this.taps[0]);
        this.finish(1);
      } catch (error) {
        // Those behind it go too: "Went out" must not count when the horse before it did not.
        this.onFailure(this.finish(this.taps.length), error);
      }
    }
    this.onIdle();
  }

  finish(count) {
    const done = this.taps.splice(0, count);
    for (const tap of done) delete tap.button.dataset.pending;
    return done;
  }
}
