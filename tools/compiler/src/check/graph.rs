//! Orders functions by their calls, and states by `become`.

use crate::source::Span;

/// A call or a `become`.
#[derive(Clone, Copy)]
pub struct Edge {
    pub target: usize,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Ahead,
    Open,
    Done,
}

/// Every node after those that it leads to, and each edge that closes a cycle, with its origin.
pub fn targets_first(
    edges: &[Vec<Edge>],
    roots: impl Iterator<Item = usize>,
) -> (Vec<usize>, Vec<(usize, Edge)>) {
    let mut visits = vec![Visit::Ahead; edges.len()];
    let (mut order, mut cycles) = (Vec::new(), Vec::new());
    for root in roots {
        let mut path = Vec::new();
        if visits[root] == Visit::Ahead {
            path.push((root, edges[root].iter()));
        }
        while let Some((node, remaining)) = path.last_mut() {
            visits[*node] = Visit::Open;
            match remaining.next().map(|edge| (*edge, visits[edge.target])) {
                Some((edge, Visit::Ahead)) => path.push((edge.target, edges[edge.target].iter())),
                Some((edge, Visit::Open)) => cycles.push((*node, edge)),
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
