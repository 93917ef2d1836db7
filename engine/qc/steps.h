/* What each instruction does, as macros over the locals of execute() in execute.c, so that fused instructions are
 * made by putting steps side by side. A step does its work and leaves `at` on the next instruction, and that
 * in `now`. It fetches before it stores, so that the processor need not first prove that the store is elsewhere. */
#pragma once

#define A (&globals[OPERAND_A(now)])
#define B (&globals[OPERAND_B(now)])
#define C (&globals[OPERAND_C(now)])

#define STEP(...)                                                                                                      \
    do {                                                                                                               \
        ahead = at[1];                                                                                                 \
        __VA_ARGS__;                                                                                                   \
        now = ahead;                                                                                                   \
        at++;                                                                                                          \
    } while (0)

#define YIELD(value) STEP(C->number = number = (value))

#define STEP_ADD_F YIELD(A->number + B->number)
#define STEP_SUB_F YIELD(A->number - B->number)
#define STEP_MUL_F YIELD(A->number * B->number)
#define STEP_DIV_F YIELD(A->number / B->number)
#define STEP_ADD_F_A YIELD(number + B->number)
#define STEP_SUB_F_A YIELD(number - B->number)
#define STEP_MUL_F_A YIELD(number * B->number)
#define STEP_DIV_F_A YIELD(number / B->number)
#define STEP_ADD_F_B YIELD(A->number + number)
#define STEP_SUB_F_B YIELD(A->number - number)
#define STEP_MUL_F_B YIELD(A->number *number)
#define STEP_DIV_F_B YIELD(A->number / number)
#define STEP_BITAND STEP(C->number = (float)(truncate_bits(A->number) & truncate_bits(B->number)))
#define STEP_BITOR STEP(C->number = (float)(truncate_bits(A->number) | truncate_bits(B->number)))

/* Where part `i` of a vector operand comes from. A number serves for every part. */
#define FROM_A(i) A[i].number
#define FROM_B(i) B[i].number
#define FROM_HELD(i) part_##i
#define SCALE_B(i) B->number
#define SCALE_HELD(i) number
#define SCALE_FIXED(i) scale

/* Vectors go a word at a time. A wide load of words that were just stored singly stalls the processor. */
#define YIELD_PARTS(first, operator, second)                                                                           \
    C[0].number = part_0 = first(0) operator second(0);                                                                \
    C[1].number = part_1 = first(1) operator second(1);                                                                \
    C[2].number = part_2 = first(2) operator second(2)
#define YIELD_DOT(first, second)                                                                                       \
    YIELD(vec3_dot(vec3(first(0), first(1), first(2)), vec3(second(0), second(1), second(2))))
#define STORE_HELD(to) ((to)[0].number = part_0, (to)[1].number = part_1, (to)[2].number = part_2)

#define STEP_ADD_V STEP(YIELD_PARTS(FROM_A, +, FROM_B))
#define STEP_ADD_V_A STEP(YIELD_PARTS(FROM_HELD, +, FROM_B))
#define STEP_ADD_V_B STEP(YIELD_PARTS(FROM_A, +, FROM_HELD))
#define STEP_SUB_V STEP(YIELD_PARTS(FROM_A, -, FROM_B))
#define STEP_SUB_V_A STEP(YIELD_PARTS(FROM_HELD, -, FROM_B))
#define STEP_SUB_V_B STEP(YIELD_PARTS(FROM_A, -, FROM_HELD))
#define STEP_MUL_V YIELD_DOT(FROM_A, FROM_B)
#define STEP_MUL_V_A YIELD_DOT(FROM_HELD, FROM_B)
#define STEP_MUL_V_B YIELD_DOT(FROM_A, FROM_HELD)
/* In `v = v * v_x` the scale changes on the way, as it does in QuakeSpasm; in `v = v_x * v` it does not. */
#define STEP_MUL_VF STEP(YIELD_PARTS(FROM_A, *, SCALE_B))
#define STEP_MUL_VF_A STEP(YIELD_PARTS(FROM_HELD, *, SCALE_B))
#define STEP_MUL_VF_B STEP(YIELD_PARTS(FROM_A, *, SCALE_HELD))
#define STEP_MUL_FV STEP(const float scale = A->number; YIELD_PARTS(FROM_B, *, SCALE_FIXED))
#define STEP_MUL_FV_A STEP(YIELD_PARTS(FROM_B, *, SCALE_HELD))
#define STEP_MUL_FV_B STEP(const float scale = A->number; YIELD_PARTS(FROM_HELD, *, SCALE_FIXED))

#define HOLDS_EQ_F (A->number == B->number)
#define HOLDS_EQ_V vec3_equal(qc_read_vector(A), qc_read_vector(B))
#define HOLDS_EQ_S strings_equal(qc, A->string, B->string, &horizon)
#define HOLDS_EQ_WORD (A->bits == B->bits)
#define HOLDS_NE_F (!HOLDS_EQ_F)
#define HOLDS_NE_V (!HOLDS_EQ_V)
#define HOLDS_NE_S (!HOLDS_EQ_S)
#define HOLDS_NE_WORD (!HOLDS_EQ_WORD)
#define HOLDS_LE (A->number <= B->number)
#define HOLDS_GE (A->number >= B->number)
#define HOLDS_LT (A->number < B->number)
#define HOLDS_GT (A->number > B->number)
#define HOLDS_NOT_F (!is_nonzero(*A))
#define HOLDS_NOT_V (!is_nonzero(A[0]) && !is_nonzero(A[1]) && !is_nonzero(A[2]))
#define HOLDS_NOT_S (!A->string || !*qc_text(qc, A->string))
#define HOLDS_NOT_WORD (!A->bits)
#define HOLDS_AND ((int)is_nonzero(*A) & (int)is_nonzero(*B))
#define HOLDS_OR ((int)is_nonzero(*A) | (int)is_nonzero(*B))

/* One check covers the entity and the field: a wild field can reach only another entity's words. */
#define FIND_FIELD                                                                                                     \
    const uint64_t word = (uint64_t)A->entity * entity_words + B->bits;                                                \
    if (UNLIKELY(word >= memory_words))                                                                                \
    goto bad_field
#define FIND_POINTED                                                                                                   \
    const uint64_t word = B->bits / sizeof(QcWord);                                                                    \
    if (UNLIKELY(word >= memory_words))                                                                                \
    goto bad_pointer

#define STEP_LOAD STEP(FIND_FIELD; number = entities[word].number; *C = entities[word])
#define STEP_LOAD_V                                                                                                    \
    STEP(FIND_FIELD; part_0 = entities[word].number; part_1 = entities[word + 1].number;                               \
         part_2 = entities[word + 2].number; STORE_HELD(C))
#define STEP_ADDRESS                                                                                                   \
    STEP(FIND_FIELD; if (UNLIKELY(!A->entity && machine->world_locked)) goto locked_world;                             \
         if (UNLIKELY(machine->watched[(uint8_t)B->bits])) qc->written[A->entity] = true;                              \
         C->bits = (uint32_t)(word * sizeof(QcWord)))
#define STEP_STORE STEP(*B = *A)
#define STEP_STORE_A STEP(B->number = number)
#define STEP_STORE_V STEP(copy_vector(B, A))
#define STEP_STORE_V_A STEP(STORE_HELD(B))
#define STEP_STOREP STEP(FIND_POINTED; entities[word] = *A)
#define STEP_STOREP_V STEP(FIND_POINTED; copy_vector(entities + word, A))
#define STEP_STOREP_V_A STEP(FIND_POINTED; STORE_HELD(entities + word))
#define STEP_STATE STEP(SHOW_PLACE; if (!set_state(machine, *A, *B)) goto stop; DROP_HELD)
#define STEP_FAULT goto bad_statement
/* The first word of the arguments, or of the result, travels in `number`. */
#define STEP_CALL                                                                                                      \
    number = globals[PROGS_FIRST_PARAMETER].number;                                                                    \
    goto call
#define STEP_CALL_A goto call
#define STEP_RETURN                                                                                                    \
    number = A->number;                                                                                                \
    goto leave
#define STEP_RETURN_A goto leave

/* Use this before anything outside the interpreter can look at the call stack. */
#define SHOW_PLACE (frame->at = at, machine->depth = frame->depth)
/* After a call to C, so that the compiler need not keep them through it. */
#define DROP_HELD (number = part_0 = part_1 = part_2 = 0)

/* Fuel is the budget of statements. It is kept as `horizon`, the address at which it would run out if the code never
 * jumped, so only jumps need to update it. */
#define ADDRESS_OF(instruction) ((int64_t)(intptr_t)(instruction))
#define FUEL_AFTER_THIS (horizon - ADDRESS_OF(at + 1))
#define JUMP(offset)                                                                                                   \
    do {                                                                                                               \
        const int64_t distance = (int16_t)(offset);                                                                    \
        if (UNLIKELY(horizon <= ADDRESS_OF(at)))                                                                       \
            goto runaway;                                                                                              \
        horizon += (distance - 1) * STATEMENT_FUEL;                                                                    \
        at += distance;                                                                                                \
        now = *at;                                                                                                     \
        NEXT;                                                                                                          \
    } while (0)

#define STEP_GOTO JUMP(OPERAND_A(now))
#define STEP_IF STEP(if (A->bits) JUMP(OPERAND_B(now)))
#define STEP_IFNOT STEP(if (!A->bits) JUMP(OPERAND_B(now)))

/* The result is still stored, since later statements may read it. */
#define TEST_AND_BRANCH(name, wanted)                                                                                  \
    do {                                                                                                               \
        if ((bool)HOLDS_##name == (wanted)) {                                                                          \
            STEP(C->number = (wanted));                                                                                \
            JUMP(OPERAND_B(now));                                                                                      \
        }                                                                                                              \
        STEP(C->number = !(wanted));                                                                                   \
        STEP((void)0);                                                                                                 \
    } while (0)
#define STEP_EQ_F STEP(C->number = HOLDS_EQ_F)
#define STEP_NE_F STEP(C->number = HOLDS_NE_F)
#define STEP_EQ_WORD STEP(C->number = HOLDS_EQ_WORD)
#define STEP_NE_WORD STEP(C->number = HOLDS_NE_WORD)
#define STEP_LT STEP(C->number = HOLDS_LT)
#define STEP_GT STEP(C->number = HOLDS_GT)
#define STEP_LE STEP(C->number = HOLDS_LE)
#define STEP_GE STEP(C->number = HOLDS_GE)
#define STEP_AND_IFNOT TEST_AND_BRANCH(AND, false)
#define STEP_EQ_F_IFNOT TEST_AND_BRANCH(EQ_F, false)
#define STEP_NE_F_IFNOT TEST_AND_BRANCH(NE_F, false)
#define STEP_LT_IF TEST_AND_BRANCH(LT, true)
#define STEP_LT_IFNOT TEST_AND_BRANCH(LT, false)
#define STEP_GT_IFNOT TEST_AND_BRANCH(GT, false)
#define STEP_LE_IFNOT TEST_AND_BRANCH(LE, false)
#define STEP_GE_IFNOT TEST_AND_BRANCH(GE, false)
#define STEP_EQ_S_IFNOT TEST_AND_BRANCH(EQ_S, false)
#define STEP_EQ_WORD_IFNOT TEST_AND_BRANCH(EQ_WORD, false)
#define STEP_NOT_F_IFNOT TEST_AND_BRANCH(NOT_F, false)
