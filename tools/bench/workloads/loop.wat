;; A pure integer loop.
;; Without the lines marked "batched", the function updates the one entity at $e.
;; Field offsets: state 0, x 4, y 8, vx 12, vy 16, timer 20, hp 24, seed 28.
(module
  (memory (export "memory") 1)

  (func (export "update") (param $e i32) (param $px i32) (param $py i32)
    (local $a i32) (local $b i32) (local $k i32)
    (loop $entities ;; batched
      (local.set $a (i32.load offset=28 (local.get $e)))
      (local.set $b (i32.load offset=4 (local.get $e)))
      (local.set $k (i32.const 0))
      (loop $mix
        (local.set $a
          (i32.and (i32.add (i32.mul (local.get $a) (i32.const 75)) (local.get $k))
            (i32.const 0xFFFF)))
        (if (i32.and (local.get $k) (i32.const 3))
          (then
            (local.set $b (i32.and (i32.xor (local.get $b) (local.get $a)) (i32.const 0xFFFFF))))
          (else
            (local.set $b
              (i32.and (i32.add (local.get $b) (i32.shr_s (local.get $a) (i32.const 4)))
                (i32.const 0xFFFFF)))))
        (br_if $mix
          (i32.ne (local.tee $k (i32.add (local.get $k) (i32.const 1))) (i32.const 1000))))
      (i32.store offset=28 (local.get $e) (local.get $a))
      (i32.store offset=4 (local.get $e) (local.get $b))

      (local.set $e (i32.add (local.get $e) (i32.const 64))) ;; batched
      (br_if $entities (i32.lt_u (local.get $e) (i32.const 6400)))) ;; batched
  ))
