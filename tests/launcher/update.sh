#!/usr/bin/env bash
# ./workbook update, between clones of a small made-up workbook. Nobody here has a name in git.
set -euo pipefail
# shellcheck source=tests/launcher/expect.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/expect.sh"

if ! command -v git >/dev/null; then
  echo "Skipped: this needs git."
  exit 77
fi
export HOME=$scratch GIT_CONFIG_NOSYSTEM=1 XDG_CONFIG_HOME=$scratch
unset "${!GIT_AUTHOR@}" "${!GIT_COMMITTER@}" EMAIL
origin=$scratch/origin
here=exercises/08_vector_add

commit() { git add --all && git -c user.name=test -c user.email=test@example.com commit -qm "$1"; }

# release TEXT: every starter and the chapter say that.
release() (
  cd "$origin"
  for file in $here/{untouched,edited,committed,staged,deleted,crlf}.cpp "chapters/08 한글.cpp"; do
    echo "$1" >"$file"
  done
  commit "$1"
)

new_student() {
  cd "$scratch" && rm -rf "내 clone" && git clone -q "$origin" "$scratch/내 clone" && cd "$scratch/내 clone"
}

mkdir -p "$origin"/{tools,chapters,$here}
cp -r "$source_dir/tools/setup" "$origin/tools"
cp "$source_dir/workbook" "$origin"
cd "$origin"
echo "/.workbook/" >.gitignore
echo "* text=auto eol=lf" >.gitattributes
touch $here/{retired,retired_but_edited,constant}.cpp
expect 2 "not a git clone" ./workbook update
git init -q -b main && release one
expect 2 "no origin" ./workbook update

new_student
expect 0 "up to date" ./workbook update
echo mine >$here/committed.cpp && echo mine >$here/constant.cpp && commit "My work"
echo "staged only" >$here/staged.cpp && git add $here/staged.cpp
for file in $here/{edited,staged,retired_but_edited,taken}.cpp "chapters/08 한글.cpp" notes; do
  echo mine >"$file"
done
rm $here/deleted.cpp
printf 'one\r\n' >$here/crlf.cpp
(cd "$origin" && rm $here/retired*.cpp && mkdir notes && echo new | tee $here/{new,taken}.cpp notes/a >/dev/null &&
  echo "# A new release." >>tools/setup/update)
release two

expect 0 $'New exercises:\n  08_new\n' ./workbook update
also $'you have the new ones:\n  08_crlf  '
also $'./workbook reset NAME\n  08_committed  '"$here/committed.cpp"
also "08_edited  $here/edited.cpp"
also "  $here/retired_but_edited.cpp"
also "  chapters/08 한글.cpp"
but_not constant
require_work_kept() {
  for file in $here/{edited,committed,staged,constant,retired_but_edited,taken}.cpp "chapters/08 한글.cpp" notes; do
    expect 0 "" cmp "$file" <(echo mine)
  done
  expect 0 "staged only" git show :$here/staged.cpp
  expect 0 mine git show HEAD:$here/committed.cpp
  expect 0 "My work" git log
  for file in $here/{untouched,deleted,crlf}.cpp; do expect 0 "$1" cat "$file"; done
  expect 1 "" test -e $here/retired.cpp
  expect 0 "" git status --short && but_not untouched && but_not committed && but_not tools/
  expect 0 "up to date" ./workbook update
}
require_work_kept two
release three
expect 0 "08_edited" ./workbook update
require_work_kept three

# Killed after each file in turn, and finished only after yet another release.
mkdir "$scratch/bin"
cat >"$scratch/bin/mv" <<END
#!/bin/sh
$(command -v mv) "\$@"
echo >>"$scratch/moves"
[ "\$(wc -l <"$scratch/moves")" != "\$KILL_AT" ] || kill -KILL \$PPID
END
chmod +x "$scratch/bin/mv"
for moves in 1 2 3; do
  rm -f "$scratch/moves" && release "half $moves"
  expect 137 "" env "PATH=$scratch/bin:$PATH" KILL_AT=$moves ./workbook update
  release "whole $moves"
  expect 0 "Updated" ./workbook update
  require_work_kept "whole $moves"
done

# With no commits of their own, a student's history is the release's.
new_student
git checkout -q --detach && echo mine >$here/edited.cpp && release four
expect 0 "08_edited" ./workbook update
expect 0 "$(git -C "$origin" rev-parse HEAD)" git rev-parse HEAD
expect 0 mine cat $here/edited.cpp

touch .git/MERGE_HEAD
expect 2 "in the middle of a merge" ./workbook update
rm .git/MERGE_HEAD
git remote set-url origin "$scratch/gone"
expect 2 "Nothing was changed" ./workbook update
git init -q -b main "$scratch/gone" && (cd "$scratch/gone" && touch other && commit other)
expect 2 "shares no history" ./workbook update
expect 0 mine cat $here/edited.cpp

# A download that lies inside some other repository is still a download.
mkdir inner && cp -r workbook tools inner
expect 2 "not a git clone" inner/workbook update
