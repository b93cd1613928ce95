import { quoteAsTyped } from "./buy.js";

document.querySelectorAll("form[data-buy]").forEach(quoteAsTyped);
