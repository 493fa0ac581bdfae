//! Where the player can stand, walk and see: a lattice of nodes over the map, each surveyed when first asked for.

use camwheel_runtime::ssa::{
    Ssa,
    map::{Grid, Line, Map, SectorId},
    movers::{Mover, MoverFlags, Movers},
};
use camwheel_vm::level_script::Tag;

use super::{place::Place, sight::may_meet};

/// Half the player's width, so the squares at neighbouring nodes leave no gap for a wall to hide in.
pub const SPACING: i32 = 32;
pub const RADIUS: i32 = 32;
const HEIGHT: i32 = 100;
const MAX_STEP: i32 = 48;
const ELBOW_ROOM: i32 = 6 * SPACING;

/// A point of the lattice, by its index.
pub type Node = usize;

/// What the player's square covers at a node.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Footprint {
    sectors: Vec<SectorId>,
    has_wall: bool,
    has_door_line: bool,
}

/// What a sector, or all under a footprint, offers now or once its mover has been used.
#[derive(Clone, Copy, Debug)]
struct Footing {
    /// The floor to step on to. On a lift it is below `leaving`.
    arriving: i32,
    leaving: i32,
    ceiling: i32,
    /// It is a door that has yet to be opened.
    is_shut: bool,
    is_deadly: bool,
    /// It is no place to fight: a door, a lift, a brink, or a sector with a script still to run.
    is_risky: bool,
    /// The lowest floor.
    depth: i32,
}

#[derive(Debug)]
pub struct Terrain {
    origin: Place,
    columns: i32,
    rows: i32,
    lines: Vec<Line>,
    /// For each node, an index into `footprints`.
    surveyed: Vec<Option<u32>>,
    footprints: Vec<Footprint>,
    has_door_line: Vec<bool>,
    by_sector: Vec<Footing>,
    by_footprint: Vec<Option<Footing>>,
}

impl Terrain {
    pub fn new(map: &Map<'_>) -> Self {
        let lines: Vec<Line> = map.lines().collect();
        let span = |low: fn(&Line) -> i16, high: fn(&Line) -> i16| {
            let first = i32::from(lines.iter().map(low).min().unwrap_or(0)).div_euclid(SPACING);
            let last = i32::from(lines.iter().map(high).max().unwrap_or(0)).div_euclid(SPACING);
            (first * SPACING, (last - first).max(0) + 2)
        };
        let (left, columns) = span(|line| line.left, |line| line.right);
        let (bottom, rows) = span(|line| line.bottom, |line| line.top);
        let mut has_door_line = vec![false; map.sector_count()];
        let door_lines = lines.iter().filter(|line| line.special == Line::DOOR);
        for sector in door_lines.flat_map(|line| [Some(line.front), line.back]).flatten() {
            has_door_line[usize::from(sector.0)] = true;
        }
        Self {
            origin: Place::new(left, bottom),
            columns,
            rows,
            lines,
            surveyed: vec![None; (columns * rows) as usize],
            footprints: Vec::new(),
            has_door_line,
            by_sector: Vec::new(),
            by_footprint: Vec::new(),
        }
    }

    /// Takes in the present doors and lifts.
    pub fn refresh(&mut self, game: &Ssa<'_>) {
        let (stage, state) = (game.stage(), game.state());
        let sectors =
            state.heights.pairs().iter().zip(0..).map(|(&(floor, ceiling), id)| Footing {
                arriving: floor.into(),
                leaving: floor.into(),
                ceiling: ceiling.into(),
                is_shut: false,
                is_deadly: stage.is_deadly(SectorId(id))
                    || state.movers.closing().contains(&SectorId(id)),
                is_risky: stage
                    .map
                    .sector(SectorId(id))
                    .is_some_and(|sector| Tag(sector.flags).script().is_some())
                    && !state.scripts.has_visited(id),
                depth: floor.into(),
            });
        self.by_sector = sectors.collect();
        for (mover, flags) in stage.movers.iter().map(Mover::from_bytes).zip(state.movers.flags()) {
            let index = usize::from(mover.sector.0);
            let is_opening = flags.contains(MoverFlags::OPENING);
            let can_open =
                is_opening || self.has_door_line[index] && !flags.contains(MoverFlags::LOCKED);
            let footing = &mut self.by_sector[index];
            footing.is_risky = true;
            if flags.contains(MoverFlags::LIFT) {
                footing.arriving = if is_opening { footing.arriving } else { mover.lower.into() };
                footing.leaving = if can_open { mover.upper.into() } else { footing.leaving };
            } else if can_open {
                footing.ceiling = footing.leaving + i32::from(Movers::DOOR_HEIGHT);
                footing.is_shut = !is_opening;
            }
        }
        self.by_footprint = self.footprints.iter().map(|print| self.footing_on(print)).collect();
    }

    pub fn node_count(&self) -> usize {
        self.surveyed.len()
    }

    /// The nearest node, or `None` outside the map.
    pub fn node(&self, place: Place) -> Option<Node> {
        let column = (place.x - self.origin.x + SPACING / 2).div_euclid(SPACING);
        let row = (place.y - self.origin.y + SPACING / 2).div_euclid(SPACING);
        let is_inside = column >= 0 && column < self.columns && row >= 0 && row < self.rows;
        is_inside.then(|| (row * self.columns + column) as Node)
    }

    pub fn place(&self, node: Node) -> Place {
        let (column, row) = (node as i32 % self.columns, node as i32 / self.columns);
        self.origin + Place::new(column * SPACING, row * SPACING)
    }

    /// The node that best stands for a player who is at `place` with its feet at `z`.
    pub fn foothold(&mut self, map: &Map<'_>, place: Place, z: i32) -> Option<Node> {
        let offsets = [0, -SPACING, SPACING];
        let around = offsets.into_iter().flat_map(|x| offsets.map(|y| place + Place::new(x, y)));
        let ranked = around.filter_map(|near| {
            let node = self.node(near)?;
            let footing = self.footing(map, node)?;
            let is_astray = footing.is_shut || (footing.arriving - z).abs() > MAX_STEP;
            Some((is_astray, self.place(node).distance(place), node))
        });
        ranked.min().map(|(.., node)| node)
    }

    /// The sectors under the player at a node.
    pub fn sectors(&mut self, map: &Map<'_>, node: Node) -> &[SectorId] {
        let index = self.survey(map, node);
        &self.footprints[index].sectors
    }

    /// Whether the player can go from a node to its neighbour.
    pub fn can_step(&mut self, map: &Map<'_>, from: Node, to: Node) -> bool {
        let (from, to) = (self.survey(map, from), self.survey(map, to));
        let (Some(here), Some(there)) = (self.by_footprint[from], self.by_footprint[to]) else {
            return false;
        };
        there.arriving - here.leaving <= MAX_STEP
            && there.ceiling - here.arriving >= HEIGHT
            && (!there.is_shut || here.is_shut || self.footprints[to].has_door_line)
    }

    /// Whether the straight way from a node is open, and could be walked back.
    pub fn is_level_walk(&mut self, map: &Map<'_>, from: Node, to: Place) -> bool {
        let start = self.place(from);
        let steps = start.distance(to) / (SPACING / 2) + 1;
        let walked = (1..=steps).try_fold(from, |last, step| {
            let next = self.node(start + (to - start).scaled(step, steps))?;
            let is_open =
                next == last || self.can_step(map, last, next) && self.can_step(map, next, last);
            is_open.then_some(next)
        });
        walked.is_some()
    }

    /// Whether a step goes down too far to be walked back.
    pub fn is_drop(&mut self, map: &Map<'_>, from: Node, to: Node) -> bool {
        let footings = self.footing(map, from).zip(self.footing(map, to));
        footings.is_some_and(|(here, there)| here.arriving - there.leaving > MAX_STEP)
    }

    /// Where a short way leads from a place at a node, if it is open now and could be walked back.
    pub fn reach(
        &mut self,
        map: &Map<'_>,
        from: Node,
        place: Place,
        way: Place,
    ) -> Option<(Place, Node)> {
        let steps = way.x.abs().max(way.y.abs()) / SPACING + 1;
        let end = (1..=steps).try_fold(from, |last, step| {
            let next = self.node(place + way.scaled(step, steps))?;
            let (here, there) = (self.footing(map, last)?, self.footing(map, next)?);
            (!there.is_shut && (there.arriving - here.arriving).abs() <= MAX_STEP).then_some(next)
        });
        Some((place + way, end?))
    }

    /// Whether a place near a node is deadly or far below it, so that nothing would stop a player who made for it.
    pub fn is_pitfall(&mut self, map: &Map<'_>, from: Node, place: Place) -> bool {
        let (Some(here), Some(to)) = (self.footing(map, from), self.node(place)) else {
            return false;
        };
        let index = self.survey(map, to);
        self.footprints[index].sectors.iter().any(|sector| {
            let there = self.by_sector[usize::from(sector.0)];
            there.is_deadly || here.arriving - there.depth > MAX_STEP
        })
    }

    /// On how many of eight sides of a node the floor does not go on for a few strides.
    pub fn walls_around(&mut self, map: &Map<'_>, node: Node) -> i32 {
        let (centre, floor) = (self.place(node), self.floor(map, node).unwrap_or(0));
        let offsets = [-ELBOW_ROOM, 0, ELBOW_ROOM];
        let around = offsets.into_iter().flat_map(|x| offsets.map(|y| centre + Place::new(x, y)));
        let walls = around.filter(|&place| {
            let there = self.node(place).and_then(|node| self.floor(map, node));
            there.is_none_or(|there| (there - floor).abs() > MAX_STEP)
        });
        walls.count() as i32
    }

    /// Whether a node is no place to fight.
    pub fn is_risky(&mut self, map: &Map<'_>, node: Node) -> bool {
        self.footing(map, node).is_none_or(|footing| {
            footing.is_risky || footing.arriving - footing.depth > 2 * MAX_STEP
        })
    }

    pub fn is_deadly(&self, sector: SectorId) -> bool {
        self.by_sector[usize::from(sector.0)].is_deadly
    }

    /// The floor that the player would have at a node.
    pub fn floor(&mut self, map: &Map<'_>, node: Node) -> Option<i32> {
        self.footing(map, node).map(|footing| footing.arriving)
    }

    fn footing(&mut self, map: &Map<'_>, node: Node) -> Option<Footing> {
        let index = self.survey(map, node);
        self.by_footprint[index]
    }

    fn footing_on(&self, footprint: &Footprint) -> Option<Footing> {
        let each = footprint.sectors.iter().map(|sector| self.by_sector[usize::from(sector.0)]);
        let all = each.reduce(|first, second| Footing {
            arriving: first.arriving.max(second.arriving),
            leaving: first.leaving.max(second.leaving),
            ceiling: first.ceiling.min(second.ceiling),
            is_shut: first.is_shut || second.is_shut,
            is_deadly: first.is_deadly || second.is_deadly,
            is_risky: first.is_risky || second.is_risky,
            depth: first.depth.min(second.depth),
        })?;
        (!footprint.has_wall && !all.is_deadly && all.ceiling - all.arriving >= HEIGHT)
            .then_some(all)
    }

    fn survey(&mut self, map: &Map<'_>, node: Node) -> usize {
        if let Some(index) = self.surveyed[node] {
            return index as usize;
        }
        let footprint = self.footprint_at(map, self.place(node));
        let known = self.footprints.iter().rposition(|other| *other == footprint);
        let index = known.unwrap_or_else(|| {
            self.by_footprint.push(self.footing_on(&footprint));
            self.footprints.push(footprint);
            self.footprints.len() - 1
        });
        self.surveyed[node] = Some(index as u32);
        index
    }

    fn footprint_at(&self, map: &Map<'_>, centre: Place) -> Footprint {
        let (grid, half) = (map.grid(), Place::new(RADIUS, RADIUS));
        let (low, high) = (centre - half, centre + half);
        let cell = |at: i32, origin: i16| (at - i32::from(origin)) >> Grid::CELL_SHIFT;
        let rows = cell(low.y, grid.origin_y)..=cell(high.y, grid.origin_y);
        let listed = (cell(low.x, grid.origin_x)..=cell(high.x, grid.origin_x))
            .flat_map(|column| rows.clone().flat_map(move |row| grid.lines_in(column, row)));
        let mut footprint = Footprint { sectors: vec![centre.sector(map)], ..Footprint::default() };
        for line in listed.filter_map(|id| self.lines.get(usize::from(id.0))) {
            let along = Place::from(line.v2) - line.v1.into();
            let reach = i64::from(RADIUS * (along.x.abs() + along.y.abs()));
            if !may_meet(line, low, high) || along.cross(centre - line.v1.into()).abs() >= reach {
                continue;
            }
            let Some(back) = line.back else {
                return Footprint { has_wall: true, ..Footprint::default() };
            };
            footprint.sectors.extend([line.front, back]);
            footprint.has_door_line |= line.special == Line::DOOR;
        }
        footprint.sectors.sort_by_key(|sector| sector.0);
        footprint.sectors.dedup();
        footprint
    }
}
