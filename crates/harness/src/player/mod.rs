//! Plays a game through its keyboard and reads its screen.
