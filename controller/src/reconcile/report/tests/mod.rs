mod conditions;
mod connection;
mod events;
