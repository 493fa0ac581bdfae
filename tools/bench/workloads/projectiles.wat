;; The corpus's plain shots: see src/shots.rs.
;; Without the lines marked "batched", the function updates the one entity at $e.
;; Field offsets: state 0, x 4, y 8, z 12, vx 16, vy 20, vz 24, timer 28, kind 32, owner 36.
(module
  (import "host" "try_move" (func $try_move (param i32 i32) (result i32)))
  (import "host" "vertical_step" (func $vertical_step (param i32 i32) (result i32)))
  (import "host" "play" (func $play (param i32 i32)))
  (import "host" "blast" (func $blast (param i32 i32 i32 i32)))
  (import "host" "show_particle" (func $show_particle (param i32 i32 i32 i32)))
  (import "host" "remove" (func $remove (result i32)))
  (memory (export "memory") 1)

  ;; The game's input and options, which are not known when compiling.
  (global $ticks (mut i32) (i32.const 2))
  (global $boss_projectile_immunity (mut i32) (i32.const 0))
  (global $gunrilla_launch (mut i32) (i32.const 0))
  (global $ceiling_impacts (mut i32) (i32.const 0))

  (func (export "update") (param $e i32) (param $px i32) (param $py i32)
    (local $x i32) (local $y i32) (local $z i32) (local $timer i32) (local $ticks i32) (local $roll i32)
    (local.set $ticks (global.get $ticks))
    (loop $entities ;; batched
      (if (i32.eqz (i32.load (local.get $e)))
        (then
          (call $play
            (select (i32.const 0x44) (i32.const 0x87)
              (i32.eq (i32.load offset=32 (local.get $e)) (i32.const 0x66)))
            (i32.const 5))
          (i32.store (local.get $e) (i32.const 1))))

      (block $flying
        (block $stopped
          (block $never_taken
            (br_if $never_taken (i32.load offset=36 (local.get $e)))
            (i32.store offset=28 (local.get $e)
              (local.tee $timer (i32.add (i32.load offset=28 (local.get $e)) (local.get $ticks))))
            (br_if $stopped (i32.gt_s (local.get $timer) (i32.const 480)))

            (br_if $never_taken (global.get $boss_projectile_immunity))
            (br_if $never_taken (global.get $gunrilla_launch))
            (local.set $x
              (i32.add (i32.load offset=4 (local.get $e))
                (i32.mul (i32.load offset=16 (local.get $e)) (local.get $ticks))))
            (local.set $y
              (i32.add (i32.load offset=8 (local.get $e))
                (i32.mul (i32.load offset=20 (local.get $e)) (local.get $ticks))))
            (br_if $stopped (i32.eqz (call $try_move (local.get $x) (local.get $y))))
            (i32.store offset=4 (local.get $e) (local.get $x))
            (i32.store offset=8 (local.get $e) (local.get $y))

            (br_if $never_taken (global.get $ceiling_impacts))
            (i32.store offset=12 (local.get $e)
              (local.tee $z
                (call $vertical_step (i32.load offset=12 (local.get $e)) (i32.load offset=24 (local.get $e)))))
            (br_if $flying (local.get $z))
            (br $stopped))
          (unreachable))

        (local.set $x (i32.load offset=4 (local.get $e)))
        (local.set $y (i32.load offset=8 (local.get $e)))
        (call $blast (local.get $x) (local.get $y) (i32.const 0x20000) (i32.const 5))
        (call $show_particle
          (select (i32.const 4) (i32.const 15) (i32.eq (i32.load offset=32 (local.get $e)) (i32.const 0x66)))
          (local.get $x) (local.get $y) (i32.load offset=12 (local.get $e)))

        (local.set $roll (call $remove))
        (i64.store (local.get $e) (i64.const 0))
        (i32.store offset=8 (local.get $e) (i32.const 0))
        (i32.store offset=12 (local.get $e) (i32.const 0x400000))
        (i32.store offset=16 (local.get $e)
          (i32.shl (i32.sub (i32.rem_u (local.get $roll) (i32.const 251)) (i32.const 125)) (i32.const 13)))
        (i32.store offset=20 (local.get $e)
          (i32.shl (i32.sub (i32.rem_u (local.get $roll) (i32.const 241)) (i32.const 120)) (i32.const 13)))
        (i32.store offset=24 (local.get $e)
          (i32.shl (i32.sub (i32.rem_u (local.get $roll) (i32.const 7)) (i32.const 5)) (i32.const 12)))
        (i32.store offset=28 (local.get $e) (i32.const 0))
        (i32.store offset=32 (local.get $e)
          (select (i32.const 0x6B) (i32.const 0x66) (i32.and (local.get $roll) (i32.const 1))))
        (i32.store offset=36 (local.get $e) (i32.const 0)))

      (local.set $e (i32.add (local.get $e) (i32.const 64))) ;; batched
      (br_if $entities (i32.lt_u (local.get $e) (i32.const 6400)))) ;; batched
  ))
