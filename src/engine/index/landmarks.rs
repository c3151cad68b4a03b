//! Faster lengths in a component that is too large for a table.
//!
//! The *landmarks* are the words that most shortest ladders pass, and each word has its distances
//! to them. The best ladder through a landmark is then known at once, and is often a shortest one.
//! A search has only to look for a shorter one, in a copy of the component without the landmarks.
//! That copy is small and numbered from the inside out, so it mostly stays in the cache.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::graph::{Direction, RuledGraph};
use crate::engine::id_lists::IdLists;
use crate::engine::meter::{CORES, Halt, Meter};
use crate::engine::search::bit_parallel::{BitParallelBfs, SEARCHES};
use crate::engine::search::{Components, Scratch};
use crate::engine::words::WordId;

/// The sizes of component that get landmarks. A smaller one is searched about as fast without them,
/// and a larger one takes too long to measure.
const SIZES: std::ops::Range<usize> = 8 * SEARCHES..1 << 19;
/// How many searches it takes to judge which words are passed most.
const SAMPLES: usize = 32;
const OUTSIDE: u32 = u32::MAX;

/// The landmarks of the largest component.
#[derive(Debug)]
pub(super) struct Landmarks {
    /// For each word, its place in `distances` and `links`, or `OUTSIDE` the component.
    places: Vec<u32>,
    distances: Vec<[u8; SEARCHES]>,
    links: IdLists,
    /// Working space that earlier searches have left, at most one for each core.
    spare: Mutex<Vec<Sides>>,
}

/// The working space of one search.
#[derive(Debug, Default)]
struct Sides {
    /// For each place, a bit for each side that has reached it. All are 0 between searches.
    marks: Vec<u8>,
    queues: [Vec<u32>; 2],
}

impl Landmarks {
    /// None if they would take over `max_bytes`, or the graph does not suit them.
    pub(super) fn build(
        graph: RuledGraph,
        scratch: &mut Scratch,
        max_bytes: usize,
        meter: &dyn Meter,
    ) -> Result<Option<Self>, Halt> {
        let (components, adjacency) = (Components::of(graph, scratch, meter)?, graph.adjacency());
        let members = components.members.iter().max_by_key(|members| members.len()).unwrap_or(&[]);
        let (size, count) = (members.len(), graph.words().len());
        let links: usize = members.iter().map(|&id| adjacency.links.get(id).len()).sum();
        if !SIZES.contains(&size)
            || members.iter().any(|&id| !adjacency.groups.get(id).is_empty())
            || 4 * (count + 1 + links + size) + size * SEARCHES > max_bytes
        {
            return Ok(None);
        }
        let Some(landmarks) = most_passed(graph, members, scratch, meter)? else { return Ok(None) };
        let Scratch { forward, scans, .. } = scratch;
        forward.start(&landmarks);
        while !forward.front().is_empty() {
            forward.grow(graph, Direction::Forward, scans, meter, |_| false)?;
        }
        let (members, mut places) = (forward.reached(), vec![OUTSIDE; count]);
        members.iter().zip(0..).for_each(|(&id, place)| places[id as usize] = place);
        let mut distances = vec![[0; SEARCHES]; size];
        BitParallelBfs::new(graph, members, &places)
            .measure(0..SEARCHES, |place, steps| distances[place].copy_from_slice(steps));
        let mut links = IdLists::with_capacity(size, links);
        for &id in members {
            let all = adjacency.links.get(id).iter().map(|&to| places[to as usize]);
            links.push(all.filter(|&place| place >= SEARCHES as u32));
        }
        Ok(Some(Self { places, distances, links, spare: Mutex::default() }))
    }

    pub(super) fn memory(&self) -> usize {
        4 * self.places.len() + size_of_val(&self.distances[..]) + self.links.memory()
    }

    /// The steps between two different words, if both are in the component.
    pub(super) fn steps_between(
        &self,
        ends: [WordId; 2],
        meter: &dyn Meter,
    ) -> Result<Option<usize>, Halt> {
        let ends = ends.map(|id| self.places[id as usize]);
        let [Some(from), Some(to)] = ends.map(|place| self.distances.get(place as usize)) else {
            return Ok(None);
        };
        let bound = from.iter().zip(to).map(|(a, b)| a.saturating_add(*b)).fold(u8::MAX, u8::min);
        let mut sides = self.spare().pop().unwrap_or_default();
        sides.marks.resize(self.distances.len(), 0);
        sides.queues.iter_mut().for_each(|queue| queue.resize(self.distances.len() + 1, 0));
        let mut fronts = [0..1, 0..1];
        let steps = self.search(ends, bound.into(), &mut sides, &mut fronts, meter);
        for (queue, front) in sides.queues.iter().zip(fronts) {
            queue[..front.end].iter().for_each(|&place| sides.marks[place as usize] = 0);
        }
        let mut spare = self.spare();
        if spare.len() < *CORES {
            spare.push(sides);
        }
        steps.map(Some)
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Sides>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A bidirectional breadth-first search that gives up at `bound`.
    fn search(
        &self,
        ends: [u32; 2],
        bound: usize,
        Sides { marks, queues }: &mut Sides,
        fronts: &mut [std::ops::Range<usize>; 2],
        meter: &dyn Meter,
    ) -> Result<usize, Halt> {
        for side in 0..2 {
            (queues[side][0], marks[ends[side] as usize]) = (ends[side], 1 << side);
        }
        for steps in 1..bound {
            let side = usize::from(fronts[1].len() < fronts[0].len());
            let (own, other, marks) = (1u8 << side, 2u8 >> side, &mut marks[..]);
            let (reached, fresh) = queues[side].split_at_mut(fronts[side].end);
            let (front, mut added) = (&reached[fronts[side].start..], 0);
            meter.spend(16 * front.len())?;
            let has_met = self.links.any_joined(front, |links| {
                // The last layer is the largest, and only needs to be read.
                let has_met =
                    links.iter().fold(0, |all, &to| all | marks[to as usize]) & other != 0;
                if !has_met && steps + 1 < bound {
                    for &to in links {
                        fresh[added] = to;
                        added += usize::from(std::mem::replace(&mut marks[to as usize], own) == 0);
                    }
                }
                has_met
            });
            fronts[side] = reached.len()..reached.len() + added;
            if has_met {
                return Ok(steps);
            }
        }
        Ok(bound)
    }
}

/// The words with the highest betweenness in a sample. None if two distances may not fit a byte.
fn most_passed(
    graph: RuledGraph,
    members: &[WordId],
    Scratch { forward, scans, .. }: &mut Scratch,
    meter: &dyn Meter,
) -> Result<Option<Vec<WordId>>, Halt> {
    let mut passes = vec![0f32; graph.words().len()];
    for &source in members.iter().step_by(members.len() / SAMPLES) {
        forward.start(&[source]);
        while !forward.front().is_empty() {
            forward.grow(graph, Direction::Forward, scans, meter, |_| false)?;
        }
        if 4 * forward.depth() > u8::MAX.into() {
            return Ok(None);
        }
        // Each word hands the ladders that pass it, and its own, to its parents in equal shares.
        let mut loads = vec![0f32; passes.len()];
        for &id in forward.reached()[1..].iter().rev() {
            let (load, links) = (loads[id as usize], graph.adjacency().links.get(id));
            let parents = links.iter().filter(|&&to| forward.depth_of(to) < forward.depth_of(id));
            let share = (load + 1.0) / parents.clone().count() as f32;
            parents.for_each(|&parent| loads[parent as usize] += share);
            // Nearly every ladder from a source passes the words beside it, whether they are central
            // or not. So one search may add only so much.
            passes[id as usize] += load.min((members.len() / SAMPLES) as f32);
        }
    }
    let mut ranked = members.to_vec();
    ranked.sort_by(|&a, &b| passes[b as usize].total_cmp(&passes[a as usize]));
    ranked.truncate(SEARCHES);
    Ok(Some(ranked))
}
