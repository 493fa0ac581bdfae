// Trees are never meant to go, and their `max` is what stops the planting.
controller Planter { state Plant { let _ = spawn(Tree); wait 5; } }
controller Tree max 12 {}
start { let _ = spawn(Planter); }
