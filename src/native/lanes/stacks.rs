//! The pending nodes of all searches, as linked lists in one pool, so that a round works on them in place.

use super::node::Node;

/// The end of a list. It is also a node, always dead, that idle lanes work on.
pub(super) const END: u32 = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Pending,
    Dead,
    Solved,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Link {
    /// The node that a depth-first search takes after this one and all that it splits into.
    pub next: u32,
    /// How often this node has been split.
    pub guesses: u8,
    pub state: State,
}

pub(super) struct Stacks {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    free: Vec<u32>,
}

impl Stacks {
    pub fn new() -> Self {
        Self { nodes: vec![Node::EMPTY], links: vec![Link::default()], free: Vec::new() }
    }

    /// A pending node in front of `next`. Its candidates are left for the caller to write.
    #[inline(always)]
    pub fn push(&mut self, next: u32) -> u32 {
        let node = self.free.pop().unwrap_or_else(|| self.grow());
        self.links[node as usize] = Link { next, ..Link::default() };
        node
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.nodes.push(Node::EMPTY);
        self.links.push(Link::default());
        self.nodes.len() as u32 - 1
    }

    /// Frees the first node of a list, and returns the rest.
    #[inline(always)]
    pub fn pop(&mut self, node: u32) -> u32 {
        self.free.push(node);
        self.links[node as usize].next
    }

    /// Makes the guess that the round chose for this node, and queues the alternative right behind it.
    #[inline(always)]
    pub fn split(&mut self, node: u32) {
        let rest = self.push(self.links[node as usize].next);
        let link = &mut self.links[node as usize];
        (link.next, link.guesses) = (rest, link.guesses + 1);
        let [node, rest] =
            self.nodes.get_disjoint_mut([node as usize, rest as usize]).expect("a free node is not in use");
        node.split(rest);
    }
}
