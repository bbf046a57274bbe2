//! A scene is a scenario for the simulator: its actors, its events and the expected results.
//! `docs/scenes.md` has the format.
//!
//! A scene's text is parsed (`file`) and checked against the limits (`limits`). Each of its cases
//! is compiled against one build of the mod (`case`), and played many times (`playing`). Then the
//! runs are summarised (`summary`).

mod acting;
mod answers;
mod case;
mod cast;
mod catalogue;
mod coded;
mod effects;
mod events;
mod file;
mod gauges;
mod limits;
mod measures;
mod playing;
mod random_person;
mod results;
mod role;
mod run;
mod scene;
mod scope;
mod staging;
mod summary;
mod written;

pub use self::catalogue::{all_scenes, own_scenes, scene_named, scene_names};
pub use self::results::{MeasureResult, SceneResult, Trace};
pub use self::scene::Scene;
pub use self::staging::Staging;
