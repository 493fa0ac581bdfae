// Trees are planted slowly, up to a limit, in a pool that the rain keeps full.
pool 20;
start { let _ = spawn(Farmer); let _ = spawn(Cloud); }
controller Farmer { state Plant { if count(Tree) < 14 { let _ = spawn(Tree); } wait 100; } }
controller Cloud { state Rain { if random(2) == 0 { let _ = spawn(Drop); } } }
controller Drop { state Fall { wait 30; release(self); } }
controller Tree { state Stand { } }
