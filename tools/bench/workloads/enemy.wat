;; A branchy state machine that seldom calls the host.
;; Without the lines marked "batched", the function updates the one entity at $e.
;; Field offsets: state 0, x 4, y 8, vx 12, vy 16, timer 20, hp 24, seed 28.
(module
  (import "host" "damage" (func $damage (param i32 i32)))
  (memory (export "memory") 1)

  (func (export "update") (param $e i32) (param $px i32) (param $py i32)
    (local $x i32) (local $y i32) (local $dx i32) (local $dy i32) (local $distance i32)
    (local $timer i32) (local $seed i32) (local $roll i32) (local $speed i32) (local $hp i32)
    (loop $entities ;; batched
      (local.set $seed
        (i32.and
          (i32.add (i32.mul (i32.load offset=28 (local.get $e)) (i32.const 25173))
            (i32.const 13849))
          (i32.const 0xFFFF)))
      (i32.store offset=28 (local.get $e) (local.get $seed))
      (local.set $dx (i32.sub (local.get $px) (local.tee $x (i32.load offset=4 (local.get $e)))))
      (local.set $dy (i32.sub (local.get $py) (local.tee $y (i32.load offset=8 (local.get $e)))))
      (local.set $distance
        (i32.add
          (select (i32.sub (i32.const 0) (local.get $dx)) (local.get $dx)
            (i32.lt_s (local.get $dx) (i32.const 0)))
          (select (i32.sub (i32.const 0) (local.get $dy)) (local.get $dy)
            (i32.lt_s (local.get $dy) (i32.const 0)))))
      (local.set $timer (i32.sub (i32.load offset=20 (local.get $e)) (i32.const 1)))

      ;; Each state's body follows the end of its block.
      (block $done
        block $dead block $flee block $attack block $chase block $patrol block $idle
          (br_table $idle $patrol $chase $attack $flee $dead (i32.load (local.get $e)))

        end $idle
          (if (i32.lt_s (local.get $distance) (i32.const 20000))
            (then
              (i32.store (local.get $e) (i32.const 2)) ;; chase
              (local.set $timer (i32.const 40))
              (br $done)))
          (br_if $done (i32.gt_s (local.get $timer) (i32.const 0)))
          (local.set $roll (i32.shr_u (local.get $seed) (i32.const 8)))
          (i32.store offset=12 (local.get $e) (i32.sub (local.get $roll) (i32.const 128)))
          (i32.store offset=16 (local.get $e)
            (i32.sub (i32.and (local.get $seed) (i32.const 255)) (i32.const 128)))
          (i32.store (local.get $e) (i32.const 1)) ;; patrol
          (local.set $timer (i32.add (i32.and (local.get $roll) (i32.const 15)) (i32.const 8)))
          (br $done)

        end $patrol
          (i32.store offset=4 (local.get $e)
            (i32.add (local.get $x) (i32.load offset=12 (local.get $e))))
          (i32.store offset=8 (local.get $e)
            (i32.add (local.get $y) (i32.load offset=16 (local.get $e))))
          (if (i32.lt_s (local.get $distance) (i32.const 16000))
            (then
              (i32.store (local.get $e) (i32.const 2)) ;; chase
              (local.set $timer (i32.const 40))
              (br $done)))
          (br_if $done (i32.gt_s (local.get $timer) (i32.const 0)))
          (local.set $roll (i32.shr_u (local.get $seed) (i32.const 8)))
          (i32.store (local.get $e) (i32.const 0)) ;; idle
          (local.set $timer (i32.add (i32.and (local.get $roll) (i32.const 7)) (i32.const 4)))
          (br $done)

        end $chase
          (local.set $speed (i32.load offset=12 (local.get $e)))
          (local.set $speed
            (i32.add (local.get $speed)
              (i32.shr_s (i32.sub (i32.shr_s (local.get $dx) (i32.const 4)) (local.get $speed))
                (i32.const 2))))
          (if (i32.gt_s (local.get $speed) (i32.const 300))
            (then (local.set $speed (i32.const 300))))
          (if (i32.lt_s (local.get $speed) (i32.const -300))
            (then (local.set $speed (i32.const -300))))
          (i32.store offset=12 (local.get $e) (local.get $speed))
          (i32.store offset=4 (local.get $e) (i32.add (local.get $x) (local.get $speed)))
          (local.set $speed (i32.load offset=16 (local.get $e)))
          (local.set $speed
            (i32.add (local.get $speed)
              (i32.shr_s (i32.sub (i32.shr_s (local.get $dy) (i32.const 4)) (local.get $speed))
                (i32.const 2))))
          (if (i32.gt_s (local.get $speed) (i32.const 300))
            (then (local.set $speed (i32.const 300))))
          (if (i32.lt_s (local.get $speed) (i32.const -300))
            (then (local.set $speed (i32.const -300))))
          (i32.store offset=16 (local.get $e) (local.get $speed))
          (i32.store offset=8 (local.get $e) (i32.add (local.get $y) (local.get $speed)))
          (if (i32.lt_s (local.get $distance) (i32.const 6000))
            (then
              (i32.store (local.get $e) (i32.const 3)) ;; attack
              (local.set $timer (i32.const 6))
              (br $done)))
          (br_if $done (i32.gt_s (local.get $timer) (i32.const 0)))
          (i32.store (local.get $e) (i32.const 0)) ;; idle
          (local.set $timer (i32.const 5))
          (br $done)

        end $attack
          (br_if $done (i32.gt_s (local.get $timer) (i32.const 0)))
          (local.set $hp (i32.load offset=24 (local.get $e)))
          (if (i32.lt_s (local.tee $roll (i32.shr_u (local.get $seed) (i32.const 8))) (i32.const 128))
            (then
              (call $damage (i32.const 0)
                (i32.add (i32.and (local.get $roll) (i32.const 7)) (i32.const 1))))
            (else
              (local.set $hp (i32.sub (local.get $hp) (i32.const 3)))
              (i32.store offset=24 (local.get $e) (local.get $hp))))
          (if (i32.le_s (local.get $hp) (i32.const 0))
            (then
              (i32.store (local.get $e) (i32.const 5)) ;; dead
              (local.set $timer (i32.const 20))
              (br $done)))
          (if (i32.lt_s (local.get $hp) (i32.const 4))
            (then
              (i32.store (local.get $e) (i32.const 4)) ;; flee
              (local.set $timer (i32.const 12))
              (br $done)))
          (i32.store (local.get $e) (i32.const 2)) ;; chase
          (local.set $timer (i32.const 40))
          (br $done)

        end $flee
          (i32.store offset=4 (local.get $e)
            (i32.sub (local.get $x) (i32.shr_s (local.get $dx) (i32.const 5))))
          (i32.store offset=8 (local.get $e)
            (i32.sub (local.get $y) (i32.shr_s (local.get $dy) (i32.const 5))))
          (if (i32.lt_s (i32.shr_u (local.get $seed) (i32.const 8)) (i32.const 16))
            (then
              (i32.store offset=24 (local.get $e)
                (i32.add (i32.load offset=24 (local.get $e)) (i32.const 1)))))
          (br_if $done (i32.gt_s (local.get $timer) (i32.const 0)))
          (i32.store (local.get $e) (i32.const 0)) ;; idle
          (local.set $timer (i32.const 3))
          (br $done)

        end $dead
          (br_if $done (i32.gt_s (local.get $timer) (i32.const 0)))
          (i32.store offset=4 (local.get $e) (local.get $seed))
          (i32.store offset=8 (local.get $e)
            (i32.and (i32.mul (local.get $seed) (i32.const 7)) (i32.const 0xFFFF)))
          (i32.store offset=24 (local.get $e) (i32.const 9))
          (i32.store (local.get $e) (i32.const 0)) ;; idle
          (local.set $timer (i32.const 10)))
      (i32.store offset=20 (local.get $e) (local.get $timer))

      (local.set $e (i32.add (local.get $e) (i32.const 64))) ;; batched
      (br_if $entities (i32.lt_u (local.get $e) (i32.const 6400)))) ;; batched
  ))
