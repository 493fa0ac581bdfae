// Its own names, which are the importer's too.
private enum Mode { Up, Down }
private enum Turret { Left, Right }
private const CYCLE = [1, 2, 3];
