//! The routes under `/api`. Each takes a JSON object and gives one.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{MethodRouter, post};
use axum::{Json, Router};
use deduce::{Encoding, Error, Solver};
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::work::Workers;
use super::{Refusal, Settings, minesweeper, oozplorer, sudoku};

const MOST_BODY_BYTES: usize = 1 << 20;

/// What a request is answered with.
pub(super) struct Job {
    pub(super) solver: Solver,
    pub(super) encoding: Encoding,
    /// The solver's.
    pub(super) deadline: Instant,
}

type Handler<Question> = fn(Question, &mut Job) -> deduce::Result<Value>;

struct Shared {
    settings: Settings,
    workers: Workers,
}

pub(super) fn routes(settings: Settings) -> Router {
    Router::new()
        .route("/minesweeper/read", answer(minesweeper::read))
        .route("/minesweeper/generate", answer(minesweeper::generate))
        .route("/minesweeper/open", answer(minesweeper::open))
        .route("/minesweeper/analyze", answer(minesweeper::analyze))
        .route("/minesweeper/why", answer(minesweeper::why))
        .route("/minesweeper/export", answer(minesweeper::export))
        .route("/sudoku/read", answer(sudoku::read))
        .route("/sudoku/generate", answer(sudoku::generate))
        .route("/sudoku/solve", answer(sudoku::solve))
        .route("/sudoku/hint", answer(sudoku::hint))
        .route("/sudoku/export", answer(sudoku::export))
        .route("/oozplorer/play", answer(oozplorer::play))
        .route("/oozplorer/export", answer(oozplorer::export))
        .with_state(Arc::new(Shared { settings, workers: Workers::new() }))
}

fn answer<Question: DeserializeOwned + 'static>(
    handler: Handler<Question>,
) -> MethodRouter<Arc<Shared>> {
    post(move |State(shared): State<Arc<Shared>>, body: Body| async move {
        let deadline = Instant::now() + shared.settings.time_limit;
        let request = async {
            let (bytes, own) = (read(body).await?, Arc::clone(&shared));
            shared.workers.run(move || solve(handler, &bytes, &own.settings, deadline)).await
        };
        shared.workers.admit(deadline, request).await.map(Json)
    })
}

/// Too long a body is read to its end but not kept: a browser that is cut off while it sends
/// reports a broken connection in place of the refusal.
async fn read(mut body: Body) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|it| Refusal::new(StatusCode::BAD_REQUEST, it.to_string()))?;
        if let Some(data) = frame.data_ref().filter(|_| bytes.len() <= MOST_BODY_BYTES) {
            bytes.extend_from_slice(data);
        }
    }
    if bytes.len() > MOST_BODY_BYTES {
        let message = format!("this is past the limit of {} MiB", MOST_BODY_BYTES >> 20);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(bytes)
}

fn solve<Question: DeserializeOwned>(
    handler: Handler<Question>,
    body: &[u8],
    settings: &Settings,
    deadline: Instant,
) -> Result<Value, Refusal> {
    let mut fields: Map<String, Value> = serde_json::from_slice(body)?;
    let name = fields.remove("backend").map(serde_json::from_value::<String>).transpose()?;
    let (name, encoding) = (name.as_ref().unwrap_or(&settings.backend), settings.encoding);
    let backend = (settings.build_backend)(name, encoding)
        .ok_or_else(|| Error::Invalid(format!("there is no backend called {name}")))?;
    let mut solver = Solver::with_backend(0, backend);
    solver.set_deadline(Some(deadline));
    let question = serde_json::from_value(fields.into())?;
    Ok(handler(question, &mut Job { solver, encoding, deadline })?)
}
