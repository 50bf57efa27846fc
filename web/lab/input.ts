/** An event of a form control, as its handler sees it. */
export type Input = { target: HTMLInputElement };
