/** A choice wins only with more than this multiple of the opposing votes, which tolerates an occasional misprint. */
const MIN_MAJORITY_RATIO = 8;

/** Counts weighted votes for one of two conventions. */
export class VoteCounter<Choice> {
  /** Created by the first vote: a document has several counters for each table column, and most stay empty. */
  #votes: Map<Choice, number> | undefined;
  #total = 0;

  static merge<Choice>(counters: Iterable<VoteCounter<Choice>>): VoteCounter<Choice> {
    const merged = new VoteCounter<Choice>();
    for (const counter of counters) for (const [choice, weight] of counter.#votes ?? []) merged.addVote(choice, weight);
    return merged;
  }

  get total(): number {
    return this.#total;
  }

  getVoteCount(choice: Choice): number {
    return this.#votes?.get(choice) ?? 0;
  }

  addVote(choice: Choice, weight = 1): void {
    this.#votes ??= new Map();
    this.#votes.set(choice, this.getVoteCount(choice) + weight);
    this.#total += weight;
  }

  /** Returns the choice with at least `minVotes` votes and more than `MIN_MAJORITY_RATIO` times the opposing votes. */
  getWinner(minVotes = 1): Choice | undefined {
    for (const [choice, votes] of this.#votes ?? []) {
      if (votes >= minVotes && votes > MIN_MAJORITY_RATIO * (this.#total - votes)) return choice;
    }
    return undefined;
  }
}
