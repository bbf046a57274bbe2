//! An install or an uninstall, which can be planned as often as needed and then carried out.

use anyhow::Result;

use super::installing::{Payload, plan_install};
use super::plan::Plan;
use super::setup::Setup;
use super::uninstalling::plan_uninstall;
use crate::base::write::Lock;

pub enum Job {
    Install(Payload),
    Uninstall,
}

impl Job {
    /// Works out what would change, and writes nothing.
    pub fn plan(&self, setup: &Setup) -> Result<Plan> {
        match self {
            Self::Install(payload) => plan_install(setup, payload),
            Self::Uninstall => plan_uninstall(setup),
        }
    }

    /// Changes the game, and returns the plan that it followed. `preview` is an earlier plan of
    /// this job.
    pub fn carry_out(&self, setup: &Setup, preview: Plan) -> Result<Plan> {
        // A game that needs no change may be read-only, so it is not locked.
        if preview.is_empty() {
            return Ok(preview);
        }
        // The plan must see the files as they are once no other rf-gen can change them.
        let lock = Lock::take(setup.locked_folder())?;
        let plan = self.plan(setup)?;
        plan.transaction.run(&lock)?;
        Ok(plan)
    }
}
