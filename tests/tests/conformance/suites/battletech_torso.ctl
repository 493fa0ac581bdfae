// One mech of the bundled game. The adapter sets its controls, or its torso's fields.
use battletech_game;

param instance: Instance = MASTER;

global mapper_of_mech: ref;
global torso_of_mech: ref;

start {
    let mech = build_mech(instance);
    (mapper_of_mech, torso_of_mech) = (mech.controls, mech.find(Class.TORSO));
}
