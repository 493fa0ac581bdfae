//! The instructions that have been reached, in which routine and with what depths.

use std::collections::HashMap;

use super::loops::Node;
use crate::script::flow::Depths;

#[derive(Debug)]
pub struct Paths {
    pub nodes: Vec<Node>,
    /// For each byte, the first node there, from 1. Most instructions have no other.
    first: Vec<u32>,
    others: HashMap<(usize, u32), u32>,
    depths: Vec<Depths>,
    numbers: HashMap<Depths, u32>,
}

impl Paths {
    pub fn new(bytes: usize) -> Self {
        let (others, numbers) = (HashMap::new(), HashMap::new());
        Self { nodes: Vec::new(), first: vec![0; bytes], others, depths: Vec::new(), numbers }
    }

    /// The node of a routine at an offset.
    pub fn find(&self, offset: usize, routine: u32) -> Option<u32> {
        let first = self.first[offset].checked_sub(1)?;
        if self.nodes[first as usize].routine == routine {
            return Some(first);
        }
        self.others.get(&(offset, routine)).copied()
    }

    pub fn add(&mut self, offset: usize, node: Node) -> u32 {
        let number = self.nodes.len() as u32;
        if self.first[offset] == 0 {
            self.first[offset] = number + 1;
        } else {
            self.others.insert((offset, node.routine), number);
        }
        self.nodes.push(node);
        number
    }

    /// The one number that stands for these depths.
    pub fn number(&mut self, depths: &Depths) -> u32 {
        self.numbers.get(depths).copied().unwrap_or_else(|| {
            self.numbers.insert(depths.clone(), self.depths.len() as u32);
            self.depths.push(depths.clone());
            self.depths.len() as u32 - 1
        })
    }

    pub fn depths(&self, number: u32) -> &Depths {
        &self.depths[number as usize]
    }

    pub fn first_depths(&self, offset: usize) -> Option<&Depths> {
        Some(self.depths(self.nodes[self.first[offset].checked_sub(1)? as usize].depths))
    }
}
