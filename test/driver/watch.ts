/** Waiting without sleeping: a condition is checked again each time its owner reports a change. */
export class Watch {
  #next = Promise.withResolvers<void>()
  #ended: Error | undefined

  changed(): void {
    this.#next.resolve()
    this.#next = Promise.withResolvers()
  }

  /** Nothing more will happen, so whoever still waits gets `reason`. */
  end(reason: Error): void {
    this.#ended = reason
    this.changed()
  }

  async until<T>(find: () => T | undefined | false): Promise<T> {
    for (;;) {
      const found = find()
      if (found !== undefined && found !== false) return found
      if (this.#ended) throw this.#ended
      await this.#next.promise
    }
  }
}
