// The panel of a game that has none of its own.

export { ANY as GAME } from "games";
