//! `LadderGraph`.

use super::reply::Stream;
use super::request::Request;
use crate::engine::{LadderGraph, Meter};
use crate::proto::LadderGraphRequest;
use crate::proto::ladder_graph_response::Node;
use crate::service::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::service::wire::fields::ladder_graph_response::NODES;
use crate::service::wire::{Error, Framer, Head, write_message};

pub(super) fn answer(request: &mut Request<LadderGraphRequest>) -> Result<Stream<Nodes>, Error> {
    let answer = request.about_shape(|message, solver, shape| {
        solver.shaped(&message.begin_word, &message.end_word, shape)
    })?;
    let head = Head { pin: request.pin(), outcome: Some(request.outcome(&answer)) };
    let graph = answer.found().map(|ladders| ladders.metered_graph(request.job)).transpose()?;
    let nodes = |graph: LadderGraph| Nodes {
        is_heavy: graph.merges_nodes() || graph.largest_node() >= HEAVY_ITEM_BYTES,
        graph,
        next: 0,
    };
    Ok((head, graph.map(nodes)))
}

pub(super) struct Nodes {
    graph: LadderGraph,
    next: usize,
    is_heavy: bool,
}

impl Messages for Nodes {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        let total = self.graph.iter().len();
        out.items(job, |out| {
            if self.is_heavy {
                job.spend(16 * self.graph.parent_links(self.next))?;
            }
            let node = self.graph.node(self.next);
            let message = Node {
                word: node.word.into(),
                layer: Some(node.layer as i32),
                parents: node.parents.into_iter().map(Into::into).collect(),
                count: node.decimal_count.into(),
                score: node.score,
            };
            write_message(NODES, &message, out);
            self.next += 1;
            Ok(self.next < total)
        })?;
        Ok(self.next < total)
    }

    fn is_heavy(&self) -> bool {
        self.is_heavy
    }

    fn memory(&self) -> usize {
        self.graph.memory()
    }
}
