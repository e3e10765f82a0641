// Findings leave the program as they are made, so that they outlive a crash.
//
// Each is one line, of fields that tabs divide: a mark, an id from findings.json, a subject, and
// the lines of its message. A line with no message withdraws the finding of that id and subject.
#pragma once

#include <string>
#include <string_view>

namespace inspector {

constexpr std::string_view record_mark = "inspector\t";

// An id that is no finding. It says that the program has hazards which only validation can judge.
constexpr std::string_view events_or_images = "events-or-images";

// Says what happened and where. A second report with the same id and subject is dropped.
void report(std::string_view id, std::string_view subject, std::string_view message);

// For what is a mistake only unless the program later does something about it.
void withdraw(std::string_view id, std::string_view subject);

// Says that the inspector could not follow something, and so does not vouch for it.
void report_not_checked(std::string_view message);

// The two halves of a report, for a signal handler, which may do only the second.
std::string make_record(std::string_view id, std::string_view subject, std::string_view message);
void send_record(std::string_view record);

// A name that the program chose, short and on one line.
std::string tame(std::string_view name, std::size_t most = 80);

} // namespace inspector
