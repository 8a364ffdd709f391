// Turns clicks on places into one of the moves that the server listed. It knows no rules.

export const same = (one, other) => Boolean(one && other) && one.join() === other.join();
export const among = (places, place) => places.some((other) => same(other, place));

export class Picker {
  // `fits(place, clicked)` says whether a click means that place.
  constructor(legal, fits = same) {
    Object.assign(this, { legal, fits, picked: [] });
  }

  // The moves that begin with the places picked so far.
  get open() {
    return this.legal.filter(({ places }) => this.picked.every((place, index) => same(places[index], place)));
  }

  // Where the next click can go.
  get steps() {
    const distinct = new Map(this.open.map(({ places }) => places[this.picked.length]).filter(Boolean).map((place) => [place.join(), place]));
    return [...distinct.values()];
  }

  stepAt(clicked) {
    return this.steps.find((place) => this.fits(place, clicked));
  }

  // The move that a click there would complete: by its next place, by its end alone, or by the piece that it removes.
  moveAt(clicked) {
    const ending = this.open.filter(({ places, captured }) => this.fits(places.at(-1) ?? captured[0] ?? [], clicked));
    if (this.stepAt(clicked)) return ending.find(({ places }) => places.length === this.picked.length + 1 && this.fits(places.at(-1), clicked));
    const isMeant = ending.length === 1 && (this.picked.length > 0 || ending[0].places.length === 0);
    return isMeant && !this.fits(this.picked[0] ?? [], clicked) ? ending[0] : undefined;
  }

  // Returns the move, once it is complete.
  click(clicked) {
    const move = this.moveAt(clicked);
    const step = this.stepAt(clicked);
    if (move || step) {
      this.picked = move ? [] : [...this.picked, step];
      return move;
    }
    const [before] = this.picked;
    this.picked = [];
    if (before && !this.fits(before, clicked) && this.stepAt(clicked)) this.picked = [this.stepAt(clicked)];
  }
}
