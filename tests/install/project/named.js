import { Neuroid } from "neuroid";
import { recall } from "./recall.js";

console.log(await recall(Neuroid));
