#include "tools/inspector/rewrite/rewrite.hpp"

#include "tools/inspector/rewrite/logger.hpp"
#include "tools/inspector/rewrite/loops.hpp"
#include "tools/inspector/rewrite/matrices.hpp"
#include "tools/inspector/rewrite/meanings.hpp"
#include "tools/inspector/rewrite/places.hpp"
#include "tools/inspector/rewrite/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace inspector::trace {
namespace {

uint32_t smallest_number_in(const Shape& shape) { // NOLINT(misc-no-recursion): types nest.
    uint32_t least = shape.element ? smallest_number_in(*shape.element) : 4;
    for (const Member& member : shape.members) {
        least = std::min(least, smallest_number_in(*member.shape));
    }
    return shape.kind == Shape::scalar && shape.size != 0 ? std::min(shape.size, least) : least;
}

class Rewriter {
public:
    Rewriter(const Flat& flat, const shader::Module& module, const Request& request)
        : flat_{flat}, module_{module}, request_{request}, needs_{flat.code, module},
          survey_{survey(flat.code, module, needs_)}, writer_{flat.code}, loops_{writer_},
          plan_{.group_size = survey_.group_size,
                .has_ends = survey_.has_barriers_or_shared,
                .has_flags = survey_.has_flags,
                .has_fences = survey_.has_fences,
                .robustness = request.robustness},
          places_{flat.code, module, writer_, plan_} {}

    Rewritten run() {
        for (const Op& op : writer_.original()) {
            if (op.opcode == SpvOpLine) {
                line_ = flat_.sources.line_of(op);
            } else if (op.opcode == SpvOpLabel) {
                block_ = op.id;
                is_at_start_ = true;
                places_.set_search(loops_.is_in_a_loop(block_) ? Search::written_out
                                                               : Search::looped);
                writer_.put(op);
            } else if (op.opcode == SpvOpFunction || op.opcode == SpvOpVariable ||
                       op.opcode == SpvOpPhi || op.opcode == SpvOpNoLine) {
                writer_.put(op);
            } else {
                if (std::exchange(is_at_start_, false)) {
                    start_block();
                }
                translate(op);
            }
        }
        return {assemble(writer_.finish()), std::move(plan_)};
    }

private:
    // A loop's header may not be cut in two, so its instructions move to a block after it.
    void start_block() {
        if (!logger_) {
            logger_ =
                std::make_unique<Logger>(writer_, plan_, request_.addresses, survey_.whole_device);
            if (survey_.has_pointers) {
                places_.use_table(logger_->array_at(request_.addresses.table,
                                                    writer_.vector_type(2), sizeof(Extent) / 2));
            }
        }
        const Op* const merge = loops_.merge_of(block_);
        if (merge == nullptr) {
            return;
        }
        loops_.count_turn(block_);
        const Id rest = writer_.new_id();
        Op moved = *merge;
        moved.words[1] = moved.words[1] == block_ ? rest : moved.words[1];
        // With its records, a loop that is written out many times takes seconds to compile. But
        // lavapipe 22.3 allows only so many turns in all, so a hot one is left to it.
        if (moved.words[2] == SpvLoopControlUnrollMask ||
            (moved.words[2] == SpvLoopControlMaskNone && !loops_.may_be_hot(block_))) {
            moved.words[2] = SpvLoopControlDontUnrollMask;
        }
        writer_.put(moved);
        writer_.emit(SpvOpBranch, 0, {rest});
        writer_.start_block(rest);
    }

    void translate(const Op& op) {
        if (op.opcode == SpvOpLoopMerge || places_.derive(op)) {
            return;
        }
        if (op.opcode == SpvOpControlBarrier || op.opcode == SpvOpMemoryBarrier) {
            barrier(op);
        } else if (op.opcode == SpvOpLoad || op.opcode == SpvOpStore || is_atomic(op.opcode)) {
            through_pointer(op, op.words[0]);
        } else if (is_texel_access(op.opcode) && places_.find(op.words[0]) != nullptr) {
            access(op, places_.texel(*places_.find(op.words[0]), op.words[0], op.words[1]));
        } else if (op.opcode == shader::op_load_matrix || op.opcode == shader::op_store_matrix) {
            if (places_.find(op.words[0]) == nullptr || places_.is_address(op.words[0])) {
                throw Unfollowed{"moves a cooperative matrix through a pointer"};
            }
            move_matrix(op, *places_.find(op.words[0]));
        } else if (op.opcode == SpvOpCopyMemory) {
            const Id value = writer_.new_id();
            const Id type = module_.pointee(writer_.type_of(op.words[1]));
            through_pointer({SpvOpLoad, type, value, {op.words[1]}}, op.words[1]);
            through_pointer({SpvOpStore, 0, 0, {op.words[0], value}}, op.words[0]);
        } else if (op.opcode == SpvOpExtInst && module_.is_glsl_library(op.words[0]) &&
                   places_.find(op.words.back()) != nullptr) {
            through_pointer(op, op.words.back()); // modf and frexp.
        } else if (op.opcode == SpvOpVectorExtractDynamic ||
                   op.opcode == SpvOpVectorInsertDynamic) {
            const Place component = places_.component(op.words[0], op.words.back());
            log_access({.kind = Site::index, .variable = component.variable, .reads = true},
                       component);
            writer_.put(op);
        } else {
            for (auto [at, end] = loads_to_choose_.equal_range(op.id); at != end; ++at) {
                at->second();
            }
            other(op);
        }
    }

    void other(Op op) {
        const bool only_asks = op.opcode == SpvOpArrayLength || op.opcode == SpvOpImageQuerySize;
        // An address is a plain value, and is looked up again wherever it is used.
        const bool is_traced = std::ranges::any_of(op.uses, [&](Id use) {
            return places_.find(use) != nullptr && places_.find(use)->root.room == 0;
        });
        if ((is_traced && !only_asks) || op.opcode == SpvOpFunctionCall ||
            op.opcode == SpvOpControlBarrierArriveINTEL) {
            throw Unfollowed{fmt::format("uses memory through an instruction that the trace does "
                                         "not know (opcode {}{}{})",
                                         static_cast<int>(op.opcode),
                                         line_.place.empty() ? "" : ", at ", line_.place)};
        }
        if (plan_.has_ends && (op.opcode == SpvOpReturn || flat_.returns.contains(op.id))) {
            log({.kind = op.opcode == SpvOpReturn ? Site::ends : Site::returns});
        }
        // A sampled image must be made in the block that uses it, and that may have been cut.
        if (op.opcode == SpvOpSampledImage) {
            sampled_[op.id] = op;
        } else if (!op.uses.empty() && sampled_.contains(op.uses[0])) {
            const Op& made = sampled_[op.uses[0]];
            op.words[0] = writer_.emit(made.opcode, made.type, made.words);
        }
        writer_.put(op);
    }

    void barrier(const Op& op) {
        Site site = barrier_site(op, module_);
        if (site.kind == Site::fence) {
            if (survey_.logs_shared_fences || site.order.covers(Space::buffer) ||
                site.order.covers(Space::image)) {
                log(site);
            }
            writer_.put(op);
            return;
        }
        const Id turns = loops_.turns_at(block_);
        Id subgroup = 0;
        if (site.kind == Site::subgroup_barrier) {
            writer_.require(SpvCapabilityGroupNonUniform);
            subgroup = writer_.built_in(SpvBuiltInSubgroupId, 1);
        }
        log(site, turns, subgroup);
        writer_.put(op);
        if (site.kind == Site::subgroup_barrier) {
            site.kind = Site::subgroup_done;
            log(site, turns, subgroup);
        } else if (!site.order.covers(Space::shared)) {
            // Lavapipe 22.3 does not wait at such a barrier, and the records would be out of order.
            const Id group = writer_.number(SpvScopeWorkgroup);
            writer_.emit(SpvOpControlBarrier, 0,
                         {group, group,
                          writer_.number(SpvMemorySemanticsAcquireReleaseMask |
                                         SpvMemorySemanticsWorkgroupMemoryMask)});
        }
    }

    void through_pointer(const Op& op, Id pointer) {
        if (places_.is_address(pointer)) {
            access(op, places_.through_address(op, pointer));
            return;
        }
        if (const Place* const place = places_.find(pointer)) {
            access(op, *place);
            return;
        }
        const uint32_t storage = module_.type(writer_.type_of(pointer)).operands.at(1);
        if (storage == SpvStorageClassWorkgroup || storage == SpvStorageClassStorageBuffer ||
            (is_atomic(op.opcode) && survey_.has_fences)) {
            throw Unfollowed{"uses a pointer that the trace cannot follow to its variable"};
        }
        writer_.put(op);
    }

    void access(const Op& op, const Place& place) {
        Variable& variable = plan_.variables[place.variable];
        Site site = access_site(op, module_, needs_, survey_.do_fences_share);
        site.kind = variable.space == Space::local ? Site::index : Site::access;
        site.variable = place.variable;
        site.path = variable.is_pointer ? place.path : "";
        site.coherence = place.is_coherent ? Reach::device : site.coherence;
        if (site.kind == Site::access) {
            const bool is_of_the_shader = op.opcode == SpvOpLoad && op.id < flat_.code.bound;
            site.size = place.shape->size;
            site.parts = needs_.parts_of(is_of_the_shader ? op.id : 0, *place.shape);
            plan_.granule = std::min(plan_.granule, smallest_number_in(*place.shape));
            variable.is_written |= site.writes;
        }
        const auto choice = survey_.choices.find(op.id);
        if (choice != survey_.choices.end() && site.kind == Site::access && place.tests.empty()) {
            loads_to_choose_.emplace(choice->second.select, [this, site, place, choice] {
                const auto [select, condition, wants_true] = choice->second;
                logger_->log(add(site), place.offset, place.element,
                             wants_true ? condition : writer_.test(SpvOpLogicalNot, {condition}));
            });
            writer_.put(op);
            return;
        }
        const Id is_in_range = log_access(site, place);
        // A plain load has been sent to element 0, and is harmless there.
        const bool is_safe =
            !variable.is_pointer && (op.opcode == SpvOpLoad || op.opcode == SpvOpExtInst ||
                                     plan_.robustness.of_texels_in(variable));
        if (is_in_range == 0 || is_safe) {
            writer_.put(op);
        } else if (variable.is_pointer && op.opcode == SpvOpLoad) {
            // Newer lavapipes make a load that all lanes share even if none of them takes its branch.
            Op load = op;
            load.words[0] = places_.tamed(op.words[0], is_in_range);
            writer_.put_if(is_in_range, load);
        } else {
            writer_.put_if(is_in_range, op);
        }
        if (plan_.has_flags && site.is_atomic && needs_.is_used(op.id)) {
            site.kind = Site::atomic_done;
            logger_->log(add(site), place.offset, place.element, is_in_range);
        }
    }

    void move_matrix(const Op& op, const Place& first) {
        Footprint footprint{op, first, module_, writer_};
        const bool writes = op.opcode == shader::op_store_matrix;
        Site site{
            .kind = Site::index, .variable = first.variable, .reads = !writes, .writes = writes};
        const Id is_in_range = log_access(site, places_.reaching(first, footprint.span()));
        site.kind = Site::access;
        site.size = footprint.element_size;
        site.parts = {{0, site.size}};
        site.coherence =
            first.is_coherent || survey_.do_fences_share ? Reach::device : Reach::invocation;
        plan_.granule = std::min(plan_.granule, smallest_number_in(*first.shape));
        plan_.variables[first.variable].is_written |= writes;
        const Id number = add(site);
        footprint.for_each_own([&](Id offset, Id is_real) {
            logger_->log(number, offset, first.element,
                         writer_.test(SpvOpLogicalAnd, {is_in_range, is_real}));
        });
        writer_.put_if(is_in_range, op);
    }

    // Returns whether all the indices passed, or 0 if there are none to test.
    Id log_access(Site site, const Place& place) {
        if (site.kind == Site::index && place.tests.empty()) {
            return 0;
        }
        const auto number = static_cast<uint32_t>(plan_.sites.size());
        std::array words{writer_.number(number), place.offset, place.element};
        Id all_pass = 0;
        for (const IndexTest& test : place.tests) {
            site.arrays.push_back(test.array);
            const auto fault = static_cast<uint32_t>(site.arrays.size()) << Record::fault_shift;
            const std::array instead{writer_.number(number | fault), test.index, test.length};
            for (std::size_t i = 0; i < words.size(); ++i) {
                words[i] = writer_.compute(SpvOpSelect, {test.passes, words[i], instead[i]});
            }
            all_pass = all_pass == 0 ? test.passes
                                     : writer_.test(SpvOpLogicalAnd, {all_pass, test.passes});
        }
        add(site);
        logger_->log(words[0], words[1], words[2],
                     site.kind == Site::index ? writer_.test(SpvOpLogicalNot, {all_pass}) : 0);
        return all_pass;
    }

    Id add(Site site) {
        site.line = line_;
        plan_.sites.push_back(std::move(site));
        return writer_.number(static_cast<uint32_t>(plan_.sites.size() - 1));
    }

    void log(const Site& site, Id offset = 0, Id element = 0) {
        const Id zero = writer_.number(0);
        logger_->log(add(site), offset != 0 ? offset : zero, element != 0 ? element : zero);
    }

    const Flat& flat_;
    const shader::Module& module_;
    const Request& request_;
    Needs needs_;
    Survey survey_;
    Writer writer_;
    Loops loops_;
    Plan plan_;
    Places places_;
    std::unique_ptr<Logger> logger_;
    std::map<Id, Op> sampled_;
    std::multimap<Id, std::function<void()>> loads_to_choose_; // By their OpSelect.
    Line line_;
    Id block_ = 0;
    bool is_at_start_ = false;
};

} // namespace

Rewritten rewrite(const Words& spirv, const Request& request) {
    Rewritten result;
    try {
        const Flat flat = flatten(spirv, request.entry_point, request.specialization);
        const shader::Module module{assemble(flat.code)};
        result = Rewriter{flat, module, request}.run();
    } catch (const std::bad_optional_access&) {
        throw Unfollowed{"has a size or a scope that could not be worked out"};
    } catch (const std::out_of_range&) {
        throw Unfollowed{"has a type that the trace does not know"};
    }
    // A driver may do anything with a module that is not valid.
    if (const std::string flaw = find_flaw(result.spirv); !flaw.empty()) {
        throw Unfollowed{"has a form that could not be rewritten (" + flaw + ")"};
    }
    return result;
}

} // namespace inspector::trace
