//! Orders functions by their calls, and states by `become`.

use crate::limits::MAX_DIAGNOSTICS;
use crate::source::Span;

/// A call or a `become`.
#[derive(Clone, Copy)]
pub struct Edge {
    pub target: usize,
    pub span: Span,
}

/// A way from a node back to itself.
pub struct Cycle {
    /// Each leads to the next, and the last to the first.
    pub nodes: Vec<usize>,
    /// Of the edge that closes it.
    pub span: Span,
}

/// A cycle for a message: `a` → `b` → `a`.
pub fn spell_cycle<'n>(nodes: &[usize], name: impl Fn(usize) -> &'n str) -> String {
    /// No controller has more states, and no chain of calls more functions.
    const MOST_NAMES: usize = 256;
    let quoted = |&node: &usize| format!("`{}`", name(node));
    let mut names: Vec<String> = nodes.iter().take(MOST_NAMES).map(quoted).collect();
    names.extend((nodes.len() > MOST_NAMES).then(|| format!("{} more", nodes.len() - MOST_NAMES)));
    names.extend(nodes.first().map(quoted));
    names.join(" → ")
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Ahead,
    Open,
    Done,
}

/// Every node after those that it leads to, and the cycles: one for each node that an edge leads back to.
pub fn targets_first(
    edges: &[Vec<Edge>],
    roots: impl Iterator<Item = usize>,
) -> (Vec<usize>, Vec<Cycle>) {
    let mut visits = vec![Visit::Ahead; edges.len()];
    let (mut order, mut cycles) = (Vec::new(), Vec::<Cycle>::new());
    for root in roots {
        let mut path = Vec::new();
        if visits[root] == Visit::Ahead {
            path.push((root, edges[root].iter()));
        }
        while let Some((node, remaining)) = path.last_mut() {
            visits[*node] = Visit::Open;
            match remaining.next().map(|edge| (*edge, visits[edge.target])) {
                Some((edge, Visit::Ahead)) => path.push((edge.target, edges[edge.target].iter())),
                Some((edge, Visit::Open)) => {
                    let is_new = cycles.iter().all(|cycle| cycle.nodes[0] != edge.target);
                    if is_new && cycles.len() <= MAX_DIAGNOSTICS {
                        let nodes =
                            path.iter().map(|step| step.0).skip_while(|&node| node != edge.target);
                        cycles.push(Cycle { nodes: nodes.collect(), span: edge.span });
                    }
                }
                Some((_, Visit::Done)) => {}
                None => {
                    visits[*node] = Visit::Done;
                    order.push(*node);
                    path.pop();
                }
            }
        }
    }
    (order, cycles)
}

/// The same edges, each leading the other way.
pub fn reversed(edges: &[Vec<Edge>]) -> Vec<Vec<Edge>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (source, edges) in edges.iter().enumerate() {
        edges.iter().for_each(|edge| reversed[edge.target].push(Edge { target: source, ..*edge }));
    }
    reversed
}

/// For each node, where it stands in `order`.
pub fn positions(order: &[usize]) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    for (position, &node) in order.iter().enumerate() {
        positions[node] = position;
    }
    positions
}

/// Moves each item to its position.
pub fn arrange<T>(items: Vec<T>, positions: &[usize]) -> Vec<T> {
    let mut placed: Vec<(&usize, T)> = positions.iter().zip(items).collect();
    placed.sort_by_key(|(position, _)| *position);
    placed.into_iter().map(|(_, item)| item).collect()
}
