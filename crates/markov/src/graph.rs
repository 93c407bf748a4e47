//! The directed graph under a model. Nothing here recurses, since paths run to millions of states.

/// Adjacency lists in one array.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    ends: Vec<u32>,
    heads: Vec<u32>,
}

impl Graph {
    pub(crate) fn new<L: IntoIterator<Item = usize>>(lists: impl IntoIterator<Item = L>) -> Self {
        let mut graph = Self::default();
        for list in lists {
            // Nested iterators are much faster under `for_each` than under `extend`.
            list.into_iter()
                .for_each(|head| graph.heads.push(head as u32));
            graph.ends.push(graph.heads.len() as u32);
        }
        graph
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn edges(&self) -> usize {
        self.heads.len()
    }

    #[inline]
    pub(crate) fn list(&self, node: usize) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.heads[start as usize..self.ends[node] as usize]
    }

    #[inline]
    pub(crate) fn successors(&self, node: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.list(node).iter().map(|&head| head as usize)
    }

    /// The same edges turned round, for heads below `heads`.
    pub(crate) fn reversed(&self, heads: usize) -> Self {
        let mut ends = vec![0; heads];
        self.heads.iter().for_each(|&head| ends[head as usize] += 1);
        let mut start = 0;
        for end in &mut ends {
            start += std::mem::replace(end, start);
        }
        let mut tails = vec![0; self.heads.len()];
        for tail in 0..self.len() {
            for head in self.successors(tail) {
                tails[ends[head] as usize] = tail as u32;
                ends[head] += 1;
            }
        }
        Self { ends, heads: tails }
    }

    /// The nodes in `from`, and all that can be reached from them.
    pub(crate) fn closure(&self, from: &[bool]) -> Vec<bool> {
        let mut seen = from.to_vec();
        let mut pending = members(from);
        while let Some(node) = pending.pop() {
            for next in self.successors(node) {
                if !std::mem::replace(&mut seen[next], true) {
                    pending.push(next);
                }
            }
        }
        seen
    }

    /// Whether one of this graph's [`components`](Self::components) holds a cycle.
    pub(crate) fn has_cycle(&self, components: &Self, index: usize) -> bool {
        match *components.list(index) {
            [only] => self.list(only as usize).contains(&only),
            _ => true,
        }
    }

    /// The strongly connected components by Tarjan's method, each after all that it leads to.
    ///
    /// Members come in depth-first postorder, so that most of them too follow their successors.
    pub(crate) fn components(&self) -> Self {
        const UNSEEN: u32 = 0;
        const DONE: u32 = u32::MAX;
        let mut components = Self::default();
        let mut low = vec![UNSEEN; self.len()];
        // How many nodes have been entered and are in no component yet, and the finished ones.
        let (mut open, mut finished) = (0, Vec::new());
        let mut path = Vec::new();
        for root in 0..self.len() {
            let mut entering = (low[root] == UNSEEN).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    open += 1;
                    low[node] = open;
                    path.push((node, low[node], self.successors(node)));
                }
                let Some((node, depth, rest)) = path.last_mut() else {
                    break;
                };
                let (node, depth) = (*node, *depth);
                match rest.next() {
                    Some(next) if low[next] == UNSEEN => entering = Some(next),
                    Some(next) => low[node] = low[node].min(low[next]),
                    None => {
                        path.pop();
                        finished.push(node as u32);
                        if low[node] == depth {
                            let size = (open - depth + 1) as usize;
                            open = depth - 1;
                            let closed = finished.drain(finished.len() - size..);
                            components
                                .heads
                                .extend(closed.inspect(|&n| low[n as usize] = DONE));
                            components.ends.push(components.heads.len() as u32);
                        } else if let Some(&(parent, ..)) = path.last() {
                            low[parent] = low[parent].min(low[node]);
                        }
                    }
                }
            }
        }
        components
    }
}

/// The indices at which `set` is true.
pub(crate) fn members(set: &[bool]) -> Vec<usize> {
    (0..set.len()).filter(|&index| set[index]).collect()
}

pub(crate) fn complement(set: &[bool]) -> Vec<bool> {
    set.iter().map(|&member| !member).collect()
}
