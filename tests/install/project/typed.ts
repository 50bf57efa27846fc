import { type LabElement, Neuroid as named, type Run } from "neuroid";

const lab: LabElement = document.createElement("neuroid-lab");
export const runs: (Run | undefined)[] = [lab.run, named.open("#hopfield"), Neuroid.open({ experiment: "net" })];

// Each of these would pass if its type had decayed to `any`.
// @ts-expect-error
lab.run?.step("ten");
// @ts-expect-error
Neuroid.open("#hopfield").status().outcome === "finished";
// @ts-expect-error
named.parseTable("1;2", { decimal: ";" });
