//! Faults by chance, in front of a fake: slow answers, throttling, timeouts and stale reads.
//!
//! A write takes effect when it arrives or never, and a reader who has seen a write never sees what was before it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use axum::{
    Router,
    body::{Body, Bytes, to_bytes},
    extract::Request,
    middleware::{Next, from_fn},
    response::{IntoResponse, Response},
};
use http::{HeaderValue, Method, StatusCode, header};
use rand::{RngExt, SeedableRng, rngs::SmallRng};
use serde_json::{Value as Json, json};
use tokio::time::sleep;

/// Each chance is for one request. The default is a cloud that answers truly and at once.
#[derive(Clone, Default)]
pub struct Forecast {
    /// The longest wait for the answer to a write that makes a resource.
    pub create_latency: Duration,
    /// The same for any other write.
    pub write_latency: Duration,
    /// The chance of a 429, with a `Retry-After` of one or two seconds.
    pub throttling: f64,
    /// The chance of a 504, after `silence`. Half of those writes take effect, but no POST does: nobody could tell
    /// which ID it was given.
    pub timeouts: f64,
    pub silence: Duration,
    /// The chance that reads miss a write, for up to `lag`, if its path contains `lagging`.
    pub staleness: f64,
    pub lag: Duration,
}

/// How many requests have met each fault.
#[derive(Clone, Copy, Default)]
pub struct Mishaps {
    pub throttled: u64,
    pub timed_out: u64,
    pub stale: u64,
}

/// It does nothing until it is seeded.
#[derive(Clone, Default)]
pub struct Weather(Arc<Mutex<Option<Sky>>>);

struct Sky {
    dice: SmallRng,
    forecast: Forecast,
    mishaps: Mishaps,
    /// By path, in lower case: what reads answer, and until when.
    stale: HashMap<String, (Answer, Instant)>,
    /// By the path of the request, in lower case.
    creations: HashMap<String, usize>,
}

#[derive(Clone)]
struct Answer(StatusCode, Bytes);

enum Fate {
    Throttled { seconds: u32 },
    Unheard { silence: Duration },
    Stale(Answer),
    Served { silence: Option<Duration>, lag: Option<Duration> },
}

impl Weather {
    pub fn seed(&self, seed: u64) {
        let (forecast, mishaps, stale, creations) = Default::default();
        *self.sky() = Some(Sky { dice: SmallRng::seed_from_u64(seed), forecast, mishaps, stale, creations });
    }

    pub fn set(&self, forecast: Forecast) {
        self.with(|sky| sky.forecast = forecast);
    }

    pub fn mishaps(&self) -> Mishaps {
        self.with(|sky| sky.mishaps).unwrap_or_default()
    }

    /// How many resources have been made by requests to this path.
    pub fn creations(&self, path: &str) -> usize {
        self.with(|sky| sky.creations.get(&path.to_lowercase()).copied()).flatten().unwrap_or_default()
    }

    /// Counts this path's creations from zero again.
    pub fn forget(&self, path: &str) {
        self.with(|sky| sky.creations.remove(&path.to_lowercase()));
    }

    /// Puts itself in front of the paths that begin with `prefix`.
    pub(super) fn over(&self, prefix: &'static str, routes: Router) -> Router {
        let weather = self.clone();
        routes.layer(from_fn(move |request, next| weather.clone().serve(prefix, request, next)))
    }

    async fn serve(self, prefix: &str, request: Request, next: Next) -> Response {
        let path = request.uri().path().to_lowercase();
        let fate = self.with(|sky| path.starts_with(prefix).then(|| sky.fate(request.method(), &path)));
        let silence = match fate.flatten() {
            None => return next.run(request).await,
            Some(Fate::Throttled { seconds }) => {
                let mut response = error(StatusCode::TOO_MANY_REQUESTS, "TooManyRequests").into_response();
                response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(seconds));
                return response;
            }
            Some(Fate::Stale(answer)) => return answer.into_response(),
            Some(Fate::Unheard { silence }) => silence,
            Some(Fate::Served { silence, lag }) => {
                let (response, latency) = self.pass_on(path, request, next, lag).await;
                let Some(silence) = silence else {
                    sleep(latency).await;
                    return response;
                };
                silence
            }
        };
        sleep(silence).await;
        error(StatusCode::GATEWAY_TIMEOUT, "GatewayTimeout").into_response()
    }

    /// Returns the fake's answer, and how long to keep it back.
    async fn pass_on(
        &self,
        path: String,
        request: Request,
        next: Next,
        lag: Option<Duration>,
    ) -> (Response, Duration) {
        let method = request.method().clone();
        if method == Method::GET {
            return (next.run(request).await, Duration::ZERO);
        }
        let (head, body) = request.into_parts();
        let mut before = None;
        if lag.is_some() {
            let mut read = Request::from_parts(head.clone(), Body::empty());
            *read.method_mut() = Method::GET;
            let response = next.clone().run(read).await;
            before = Some(Answer(response.status(), bytes(response.into_body()).await));
        }
        let (head, body) = next.run(Request::from_parts(head, body)).await.into_parts();
        let (body, is_new) = (bytes(body).await, head.status == StatusCode::CREATED);
        let latency = self.with(|sky| {
            if let Some((before, lag)) = before.zip(lag).filter(|_| head.status.is_success()) {
                let made: Json = serde_json::from_slice(&body).unwrap_or_default();
                let id = made["id"].as_str().filter(|_| method == Method::POST);
                let resource = id.map_or_else(|| path.clone(), |id| format!("{path}/{id}"));
                sky.stale.entry(resource).or_insert((before, Instant::now() + lag));
            }
            if is_new {
                *sky.creations.entry(path).or_default() += 1;
            }
            let longest = if is_new { sky.forecast.create_latency } else { sky.forecast.write_latency };
            longest.mul_f64(sky.dice.random())
        });
        (Response::from_parts(head, body.into()), latency.unwrap_or_default())
    }

    fn with<T>(&self, look: impl FnOnce(&mut Sky) -> T) -> Option<T> {
        self.sky().as_mut().map(look)
    }

    fn sky(&self) -> MutexGuard<'_, Option<Sky>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sky {
    fn fate(&mut self, method: &Method, path: &str) -> Fate {
        let Sky { dice, forecast, mishaps, stale, .. } = self;
        let now = Instant::now();
        stale.retain(|_, (_, until)| *until > now);
        if dice.random_bool(forecast.throttling) {
            mishaps.throttled += 1;
            return Fate::Throttled { seconds: dice.random_range(1..=2) };
        }
        let silence = dice.random_bool(forecast.timeouts).then_some(forecast.silence);
        if let Some(silence) = silence {
            mishaps.timed_out += 1;
            if [Method::GET, Method::POST].contains(method) || dice.random() {
                return Fate::Unheard { silence };
            }
        }
        if let Some((answer, _)) = stale.get(path).filter(|_| method == Method::GET) {
            mishaps.stale += 1;
            return Fate::Stale(answer.clone());
        }
        let lags = path.contains("lagging") && dice.random_bool(forecast.staleness);
        Fate::Served { silence, lag: lags.then(|| forecast.lag.mul_f64(dice.random())) }
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let headers = [(header::CONTENT_TYPE, "application/json"), (header::CONNECTION, "close")];
        (self.0, headers, self.1).into_response()
    }
}

fn error(status: StatusCode, code: &str) -> Answer {
    Answer(status, json!({"error": {"code": code, "message": format!("{status}.")}}).to_string().into())
}

async fn bytes(body: Body) -> Bytes {
    to_bytes(body, usize::MAX).await.unwrap_or_default()
}
