//! `LadderGraph`.

use super::reply::Stream;
use super::request::Request;
use crate::engine::{Ladders, StringList};
use crate::grpc::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::grpc::wire::fields::ladder_graph_response::NODES;
use crate::grpc::wire::{Error, Framer, Head, write_message};
use crate::proto::LadderGraphRequest;
use crate::proto::ladder_graph_response::Node;

pub(super) fn answer(request: &mut Request<LadderGraphRequest>) -> Result<Stream<Nodes>, Error> {
    let answer = request.solver().ladders(&request.begin_word, &request.end_word)?;
    let head = Head { pin: request.pin(), outcome: Some(request.outcome(&answer)) };
    let Some(dag) = answer.found() else {
        return Ok((head, None));
    };
    let counts = dag.counts_through(request.job)?;
    // The begin word has the greatest count.
    let largest = counts.get(0).len() + (1 + dag.most_parents()) * (16 + dag.words().longest());
    Ok((
        head,
        Some(Nodes { dag, counts, next: 0, layer: 0, is_heavy: largest >= HEAVY_ITEM_BYTES }),
    ))
}

pub(super) struct Nodes {
    dag: Ladders,
    counts: StringList,
    next: u32,
    layer: usize,
    is_heavy: bool,
}

impl Messages for Nodes {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        let (dag, total) = (&self.dag, self.counts.len() as u32);
        let word = |node: &u32| dag.words().get(*node as usize).to_owned();
        let mut merged = Vec::new();
        out.items(job, |out| {
            self.layer += usize::from(self.next == dag.layer(self.layer).end);
            let node = Node {
                word: word(&self.next),
                layer: Some(self.layer as i32),
                parents: dag.parents_of(self.next, &mut merged).iter().map(word).collect(),
                count: self.counts.get(self.next as usize).into(),
                score: Some(dag.score(self.next)).filter(|score| !score.is_nan()),
            };
            write_message(NODES, &node, out);
            self.next += 1;
            Ok(self.next < total)
        })?;
        Ok(self.next < total)
    }

    fn is_heavy(&self) -> bool {
        self.is_heavy
    }

    fn memory(&self) -> usize {
        self.dag.memory() + self.counts.memory()
    }
}
