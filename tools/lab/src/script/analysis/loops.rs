//! The loops that can go round without yielding.

/// Stands for no node and no routine.
pub const NONE: u32 = u32::MAX;

/// An instruction, as one routine reaches it.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub address: u32,
    /// A subroutine as it is called with certain depths, or the scripts themselves.
    pub routine: u32,
    /// The start of the first script that came here.
    pub script: u32,
    /// Which of the sets of depths it is reached with.
    pub depths: u32,
    pub may_yield: bool,
    pub may_return: bool,
    /// Whether it can exit, fault, or go where no edge leads.
    pub may_escape: bool,
}

/// A step from one node to another of the same routine, `through` a call or [`NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub through: u32,
}

/// A routine's first node, and the nodes that call it.
#[derive(Clone, Debug)]
pub struct Routine {
    pub start: u32,
    pub callers: Vec<u32>,
}

struct Graph<'g> {
    nodes: &'g [Node],
    edges: Vec<Edge>,
    /// Where each node's edges begin, and where the last one's end.
    starts: Vec<u32>,
}

/// The lowest instruction of each loop, and whether that loop has a way out.
pub fn unyielding(nodes: &[Node], mut edges: Vec<Edge>, routines: &[Routine]) -> Vec<(Node, bool)> {
    edges.retain(|edge| !nodes[edge.from as usize].may_yield);
    edges.sort_unstable();
    let mut starts = vec![0; nodes.len() + 1];
    edges.iter().for_each(|edge| starts[edge.from as usize + 1] += 1);
    (0..nodes.len()).for_each(|node| starts[node + 1] += starts[node]);
    let graph = Graph { nodes, edges, starts };
    let is_quiet = graph.quiet_routines(routines);
    let escapes = graph.escapes(routines);
    let is_open = |edge: &Edge| edge.through == NONE || is_quiet[edge.through as usize];
    let mut loops = Vec::new();
    graph.components(&is_open, &mut |members, is_member| {
        let edges = || members.iter().flat_map(|&node| graph.edges_of(node));
        if edges().any(|edge| is_open(edge) && is_member(edge.to)) {
            let has_way_out = members.iter().any(|&node| escapes[node as usize])
                || edges().any(|edge| !is_member(edge.to));
            let lowest =
                members.iter().map(|&node| nodes[node as usize]).min_by_key(|it| it.address);
            loops.extend(lowest.map(|node| (node, has_way_out)));
        }
    });
    loops
}

impl Graph<'_> {
    fn edges_of(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Which routines can return without having yielded.
    fn quiet_routines(&self, routines: &[Routine]) -> Vec<bool> {
        let (mut is_quiet, mut is_seen) =
            (vec![false; routines.len()], vec![false; self.nodes.len()]);
        let mut blocked = vec![Vec::new(); routines.len()];
        let mut waiting =
            Vec::from_iter(routines.iter().map(|it| it.start).filter(|&it| it != NONE));
        while let Some(node) = waiting.pop() {
            let Node { routine, may_return, may_yield, .. } = self.nodes[node as usize];
            if std::mem::replace(&mut is_seen[node as usize], true) {
                continue;
            }
            if may_return && !may_yield {
                is_quiet[routine as usize] = true;
                waiting.append(&mut blocked[routine as usize]);
            }
            for &Edge { to, through, .. } in self.edges_of(node) {
                if through == NONE || is_quiet[through as usize] {
                    waiting.push(to);
                } else {
                    blocked[through as usize].push(to);
                }
            }
        }
        is_quiet
    }

    /// Which nodes can get out of a loop by no edge: by themselves, or by calling a routine that can yield or escape.
    fn escapes(&self, routines: &[Routine]) -> Vec<bool> {
        let mut escapes =
            Vec::from_iter(self.nodes.iter().map(|it| it.may_escape || it.may_return));
        let mut is_told = vec![false; routines.len()];
        for node in self.nodes.iter().filter(|node| node.may_escape || node.may_yield) {
            let mut waiting = vec![node.routine];
            while let Some(routine) = waiting.pop() {
                if !std::mem::replace(&mut is_told[routine as usize], true) {
                    for &caller in &routines[routine as usize].callers {
                        escapes[caller as usize] = true;
                        waiting.push(self.nodes[caller as usize].routine);
                    }
                }
            }
        }
        escapes
    }

    /// Tarjan's strongly connected components, with a stack of its own, since a script may be very long.
    fn components(&self, is_open: &dyn Fn(&Edge) -> bool, found: &mut Component<'_>) {
        const UNSEEN: u32 = 0;
        // A node's place among the unfinished, from 1, or `NONE` once its component is known.
        let mut places = vec![UNSEEN; self.nodes.len()];
        let (mut unfinished, mut path) = (Vec::new(), Vec::<(u32, u32, u32)>::new());
        for root in 0..self.nodes.len() as u32 {
            let mut entering = Some(root).filter(|&root| places[root as usize] == UNSEEN);
            loop {
                if let Some(node) = entering.take() {
                    unfinished.push(node);
                    places[node as usize] = unfinished.len() as u32;
                    path.push((node, 0, unfinished.len() as u32));
                }
                let Some((node, followed, lowest)) = path.last_mut() else { break };
                if let Some(edge) = self.edges_of(*node).get(*followed as usize) {
                    *followed += 1;
                    match places[edge.to as usize] {
                        _ if !is_open(edge) => {}
                        UNSEEN => entering = Some(edge.to),
                        place => *lowest = place.min(*lowest),
                    }
                    continue;
                }
                let (place, lowest) = (places[*node as usize], *lowest);
                path.pop();
                if lowest == place {
                    let members = &unfinished[place as usize - 1..];
                    found(members, &|node| (place..NONE).contains(&places[node as usize]));
                    unfinished
                        .drain(place as usize - 1..)
                        .for_each(|it| places[it as usize] = NONE);
                } else if let Some((_, _, outer)) = path.last_mut() {
                    *outer = lowest.min(*outer);
                }
            }
        }
    }
}

/// Is told a component's nodes, and how to know one.
type Component<'c> = dyn FnMut(&[u32], &dyn Fn(u32) -> bool) + 'c;
