;; Bouncing projectiles that call the host about twice an update.
;; Without the lines marked "batched", the function updates the one entity at $e.
;; Field offsets: state 0, x 4, y 8, vx 12, vy 16, timer 20, hp 24, seed 28.
(module
  (import "host" "rand" (func $rand (result i32)))
  (import "host" "ground" (func $ground (param i32) (result i32)))
  (import "host" "probe" (func $probe (param i32 i32) (result i32)))
  (import "host" "damage" (func $damage (param i32 i32)))
  (memory (export "memory") 1)

  (func (export "update") (param $e i32) (param $px i32) (param $py i32)
    (local $x i32) (local $y i32) (local $vx i32) (local $vy i32)
    (local $timer i32) (local $floor i32) (local $target i32)
    (loop $entities ;; batched
      (local.set $vx
        (i32.shr_s (i32.mul (i32.load offset=12 (local.get $e)) (i32.const 250)) (i32.const 8)))
      (local.set $vy (i32.add (i32.load offset=16 (local.get $e)) (i32.const 24)))
      (local.set $x (i32.add (i32.load offset=4 (local.get $e)) (local.get $vx)))
      (local.set $y (i32.add (i32.load offset=8 (local.get $e)) (local.get $vy)))

      (if (i32.gt_s (local.get $y) (local.tee $floor (call $ground (local.get $x))))
        (then
          (local.set $y (local.get $floor))
          (local.set $vy
            (i32.sub (i32.const 0)
              (i32.shr_s (i32.mul (local.get $vy) (i32.const 3)) (i32.const 2))))
          (i32.store (local.get $e) (i32.add (i32.load (local.get $e)) (i32.const 1)))))

      (local.set $timer (i32.sub (i32.load offset=20 (local.get $e)) (i32.const 1)))
      (if (i32.ge_s (local.tee $target (call $probe (local.get $x) (local.get $y))) (i32.const 0))
        (then
          (call $damage (local.get $target) (i32.load offset=24 (local.get $e)))
          (local.set $timer (i32.const 0))))
      (if (i32.le_s (local.get $timer) (i32.const 0))
        (then
          (local.set $x (call $rand))
          (local.set $y (i32.const 8192))
          (local.set $vx (i32.sub (i32.and (call $rand) (i32.const 1023)) (i32.const 512)))
          (local.set $vy (i32.sub (i32.const 0) (i32.and (call $rand) (i32.const 511))))
          (local.set $timer (i32.add (i32.and (call $rand) (i32.const 63)) (i32.const 30)))
          (i32.store (local.get $e) (i32.const 0))))

      (i32.store offset=4 (local.get $e) (local.get $x))
      (i32.store offset=8 (local.get $e) (local.get $y))
      (i32.store offset=12 (local.get $e) (local.get $vx))
      (i32.store offset=16 (local.get $e) (local.get $vy))
      (i32.store offset=20 (local.get $e) (local.get $timer))

      (local.set $e (i32.add (local.get $e) (i32.const 64))) ;; batched
      (br_if $entities (i32.lt_u (local.get $e) (i32.const 6400)))) ;; batched
  ))
