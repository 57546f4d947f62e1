#include "program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <system_error>

namespace wf::test {

pid_t WithProgram::start(const std::string& program, Words arguments) {
  arguments.insert(arguments.begin(), program);
  std::vector<char*> words;
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder().c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t process = 0;
  const int error = posix_spawn(&process, program.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), program);
  return process;
}

Outcome WithProgram::finish(pid_t process) {
  int status = 0;
  EXPECT_EQ(::waitpid(process, &status, 0), process);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents_of(at("stdout")), contents_of(at("stderr"))};
}

Outcome WithProgram::run(const Words& arguments) { return finish(start(WARFIELD_PROGRAM, arguments)); }

Json WithProgram::json(Words arguments, int status, const std::string& program) {
  arguments.emplace_back("--json");
  const Outcome outcome = finish(start(program, arguments));
  EXPECT_EQ(outcome.status, status) << outcome.out;
  EXPECT_EQ(outcome.err, "");
  Json object = Json::parse(outcome.out);
  EXPECT_THAT(object.value("backend", ""), testing::AnyOf("cpu", "cuda"));
  return object;
}

std::string WithProgram::complaint(const Words& arguments, int status) {
  const Outcome outcome = run(arguments);
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, testing::MatchesRegex("warfield(-view)?: [^\n]+\n"));
  return outcome.err;
}

}  // namespace wf::test
