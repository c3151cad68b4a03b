//! Lists ladders with no count: a depth-first search from the end word back, in their order.
//!
//! The search enters only words from which the begin word is near enough in the whole region. But
//! the ladder's own words close routes, and then it can *stall*: work on and find no ladder. So:
//!
//! 1. After about as much work as a look at the whole region takes, it takes that look. It gives up
//!    the words from which no ladder can go on, and from then on steers by what is still in reach.
//! 2. If ladders stay scarce for long, it tries to build the DAG of all of them, which has no dead
//!    ends, and follows that. Each try may cost about what the search has wasted so far.
//!
//! A meter can halt it at any time, and the next call goes on from there.

use super::bounds::Refusal;
use super::reach::{Reach, ruled_out_by};
use super::region::Region;
use super::steps::Word;
use super::trail::Trail;
use super::word_dag::{STEPS_PER_DAG_BYTE, WordDag};
use crate::engine::graph::Direction;
use crate::engine::ladders::cursor::Ladder;
use crate::engine::ladders::dag::Node;
use crate::engine::ladders::set::NodeWords;
use crate::engine::meter::{Halt, Meter};

/// The meter hears of work in lots of this many steps.
const LOT: usize = 512;
/// The search's *debt* is the steps that it has taken beyond what its ladders are worth. The DAG is
/// first tried at this debt, and again whenever the debt has grown fourfold.
const FIRST_DEBT: usize = 30_000_000;
const STEPS_A_LADDER_IS_WORTH: usize = 10_000;
/// How many looks are remembered.
const MOST_REACHES: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    pub(super) region: Region,
    pub(super) trail: Trail,
    /// True if the ladders that end with the placed words are yet to be listed.
    pub(super) descends: bool,
    /// True if the trail has a whole ladder that has not been handed out.
    is_ready: bool,
    /// The highest layer that has changed since the last ladder was handed out.
    changed: usize,
    guide: Guide,
    /// The ladders of the current lot.
    found: usize,
    /// Work since the last ladder or look, and how much of it calls for the next look.
    stalled: usize,
    patience: usize,
    debt: usize,
    most_debt: usize,
    /// The memory that the DAG may take, until it has been tried with all of that.
    dag_room: Option<usize>,
}

#[derive(Clone, Debug)]
enum Guide {
    /// Each holds below its layer, until the word there changes. The lowest is last.
    Reaches(Vec<(usize, Reach)>),
    /// With the node of each placed word.
    Dag(WordDag, Vec<Node>),
}

impl Walk {
    pub(super) fn new(region: Region, dag_room: Option<usize>) -> Self {
        let (end, top) = (region.origin(Direction::Backward), region.last_layer);
        let mut trail = Trail::new(&region, Direction::Backward, end, top);
        trail.path[0] = region.origin(Direction::Forward);
        Self {
            descends: true,
            is_ready: false,
            changed: top,
            guide: Guide::Reaches(Vec::new()),
            found: 0,
            stalled: 0,
            patience: region.size(),
            debt: 0,
            most_debt: FIRST_DEBT,
            dag_room,
            trail,
            region,
        }
    }

    /// Moves a new walk past `ladder`. False if that is not one of its ladders.
    pub(super) fn pass(&mut self, ladder: &[String], meter: &dyn Meter) -> Result<bool, Halt> {
        let (region, trail) = (&self.region, &mut self.trail);
        let has_end = |layer: usize| ladder[layer] == region.words.get(trail.path[layer] as usize);
        if ladder.len() != region.length() || !has_end(0) || !has_end(trail.top) {
            return Ok(false);
        }
        for layer in (1..trail.top).rev() {
            let Some(word) = region.find(&ladder[layer]) else { return Ok(false) };
            let mut placed = trail.place_next(region, true);
            while placed == Some(layer) && trail.path[layer] < word {
                placed = trail.place_next(region, false);
            }
            meter.spend(64 + std::mem::take(&mut trail.cost))?;
            if placed != Some(layer) || trail.path[layer] != word {
                return Ok(false);
            }
        }
        self.descends = false;
        Ok(true)
    }

    /// The next ladder.
    #[inline]
    pub(crate) fn advance(&mut self, meter: &dyn Meter) -> Result<Option<Ladder<'_>>, Halt> {
        Ok(self.come_to(1, meter)?.map(|_| self.take_ladder()))
    }

    /// Finds the next ladder and keeps it for later. False if there is none.
    pub(crate) fn has_next(&mut self, meter: &dyn Meter) -> Result<bool, Halt> {
        self.is_ready = self.come_to(1, meter)?.is_some();
        Ok(self.is_ready)
    }

    /// Goes on until it places a word in layer 1 or in `cut`, and returns which. It will not go
    /// below that word, unless `descends` is set again.
    #[inline(always)]
    pub(super) fn come_to(&mut self, cut: usize, meter: &dyn Meter) -> Result<Option<usize>, Halt> {
        if std::mem::take(&mut self.is_ready) {
            return Ok(Some(1));
        }
        loop {
            if self.trail.cost >= LOT {
                self.end_lot(meter)?;
            }
            let descends = std::mem::take(&mut self.descends);
            let Some(layer) = self.trail.place_next(&self.region, descends) else {
                return Ok(None);
            };
            self.changed = self.changed.max(layer);
            if !self.guide.admits(&self.region, &mut self.trail) {
                continue;
            } else if layer == 1 || layer == cut {
                return Ok(Some(layer));
            }
            self.descends = true;
        }
    }

    /// The ladder that [`come_to`](Self::come_to) has completed.
    #[inline(always)]
    pub(super) fn take_ladder(&mut self) -> Ladder<'_> {
        let changed = self.hand_out(1);
        Ladder { words: self.node_words(), nodes: &self.trail.path, changed }
    }

    /// Notes that `ladders` end with the placed words. Returns how many of the first words may
    /// differ from the ladder before them.
    #[inline(always)]
    pub(super) fn hand_out(&mut self, ladders: usize) -> usize {
        self.found += ladders;
        std::mem::take(&mut self.changed) + 1
    }

    /// As if no ladder had been handed out yet.
    pub(super) fn forget_last_ladder(&mut self) {
        self.changed = self.trail.top;
    }

    #[inline]
    pub(crate) fn node_words(&self) -> NodeWords<'_> {
        NodeWords { words: &self.region.words, word_of: &[] }
    }

    #[inline(never)]
    fn end_lot(&mut self, meter: &dyn Meter) -> Result<(), Halt> {
        let (cost, found) = (std::mem::take(&mut self.trail.cost), std::mem::take(&mut self.found));
        self.debt = self.debt.saturating_add(cost).saturating_sub(found * STEPS_A_LADDER_IS_WORTH);
        self.stalled = self.stalled.saturating_add(cost);
        if found > 0 {
            (self.stalled, self.patience) = (0, self.region.size());
        }
        meter.spend(cost)?;
        if self.stalled < self.patience || matches!(self.guide, Guide::Dag(..)) {
            return Ok(());
        }
        meter.peak(self.trail.memory() + self.guide.memory())?;
        if let Some(room) = self.dag_room.filter(|_| self.debt > self.most_debt) {
            let worth = self.most_debt / STEPS_PER_DAG_BYTE;
            match WordDag::of_ladders(&self.region, room.min(worth), meter) {
                Ok(dag) => self.follow(dag),
                Err(Refusal::Halted) => return Err(Halt),
                Err(_) => self.dag_room = self.dag_room.filter(|_| worth < room),
            }
            self.most_debt = self.most_debt.saturating_mul(4);
        } else if !self.look(meter)? {
            self.patience = self.patience.saturating_mul(2);
        }
        self.stalled = 0;
        Ok(())
    }

    /// Gives up the placed words from which no ladder can go on. False if it finds none.
    pub(super) fn look(&mut self, meter: &dyn Meter) -> Result<bool, Halt> {
        let Self { region, trail, guide: Guide::Reaches(reaches), .. } = self else {
            return Ok(false);
        };
        let ruled_out_by = ruled_out_by(region, trail, meter)?;
        // A word in layer 1 is a ladder. The search for the lowest word that may go on starts low,
        // in strides that double, and then halves the gap.
        let lowest = trail.height.max(2);
        let (mut dead, mut alive, mut stride, mut best) = (lowest - 1, trail.top + 1, 1, None);
        while dead + 1 < alive {
            let layer =
                if best.is_none() { trail.top.min(dead + stride) } else { dead.midpoint(alive) };
            self.debt = self.debt.saturating_add(4 * region.size());
            match Reach::below(region, trail.path[layer], layer, &ruled_out_by, meter)? {
                None => (dead, stride) = (layer, 2 * stride),
                reach => (alive, best) = (layer, reach),
            }
        }
        if dead < lowest {
            return Ok(false);
        }
        trail.retreat(region, dead);
        self.descends = false;
        reaches.retain(|reach| reach.0 > alive);
        if reaches.len() == MOST_REACHES {
            reaches.remove(0);
        }
        reaches.extend(best.map(|reach| (alive, reach)));
        Ok(true)
    }

    /// From here on, enters only the nodes of `dag`. With none, there is no ladder.
    pub(super) fn follow(&mut self, dag: Option<WordDag>) {
        let (trail, mut dead) = (&mut self.trail, Some(self.region.last_layer));
        if let Some(dag) = dag {
            let mut nodes = vec![dag.end_node(); trail.top + 1];
            dead = (trail.height..trail.top).rev().find(|&layer| {
                let parent = dag.parent_with(nodes[layer + 1], trail.path[layer]);
                parent.map(|parent| nodes[layer] = parent).is_none()
            });
            self.guide = Guide::Dag(dag, nodes);
        }
        if let Some(dead) = dead {
            trail.retreat(&self.region, dead);
            self.descends = false;
        }
    }

    pub(crate) fn length(&self) -> usize {
        self.region.length()
    }

    pub(crate) fn memory(&self) -> usize {
        self.region.memory() + self.trail.memory() + self.guide.memory()
    }
}

impl Guide {
    /// False if no ladder goes on from the word that `trail` has just placed.
    #[inline(always)]
    fn admits(&mut self, region: &Region, trail: &mut Trail) -> bool {
        let (layer, word): (usize, Word) = (trail.height, trail.path[trail.height]);
        match self {
            Self::Reaches(reaches) => {
                while reaches.pop_if(|reach| reach.0 <= layer).is_some() {}
                reaches.last().is_none_or(|reach| reach.1.allows(region, word, layer))
            }
            Self::Dag(dag, nodes) => {
                trail.cost += dag.dag.parent_count(nodes[layer + 1]);
                dag.parent_with(nodes[layer + 1], word).map(|node| nodes[layer] = node).is_some()
            }
        }
    }

    fn memory(&self) -> usize {
        match self {
            Self::Reaches(reaches) => reaches.iter().map(|reach| reach.1.memory()).sum(),
            Self::Dag(dag, nodes) => dag.memory() + 4 * nodes.len(),
        }
    }
}
