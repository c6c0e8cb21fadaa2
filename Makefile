# Needs only make and Python. uv does the rest, and is fetched into .tools/ if it is missing.
UV := $(or $(shell command -v uv),.tools/bin/uv)

RUN := "$(UV)" run $(if $(PYTHON),--python '$(PYTHON)')
FETCHED := $(filter .tools/%,$(UV))

.PHONY: play test test-site lint bench soak gifs

play: $(FETCHED)
	@$(RUN) playfield

test: $(FETCHED)
	$(RUN) pytest -n auto -m "not site" $(ARGS)

test-site: $(FETCHED)
	$(RUN) pytest -n auto -m site $(ARGS)

lint: $(FETCHED)
	$(RUN) --group lint ruff check .
	$(RUN) --group lint ruff format --check .
	$(RUN) --group lint mypy --platform linux --cache-dir .mypy_cache/linux
	$(RUN) --group lint mypy --platform win32 --cache-dir .mypy_cache/win32
	$(RUN) --group lint mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(RUN) --group lint lint-imports

soak: $(FETCHED)
	$(RUN) python -m tests.soak $(or $(SEED),0) $(or $(PERCENT),100)

# The README's pictures.
gifs: $(FETCHED)
	for game in "centipede --mode rush --ticks 600" "snake --mode gardens --level 6 --ticks 480" "bricks --mode pickups --level 4 --ticks 720" "maze --level 28 --ticks 40"; do \
	  set -- $$game; \
	  $(RUN) playfield run $$game --seed 4 --bot --json --record docs/$$1.replay && \
	  $(RUN) playfield replay docs/$$1.replay --gif docs/pictures/$$1.gif && rm docs/$$1.replay || exit 1; \
	done
	for game in "quest 1500" "patience 900" "horde 3300" "karts 700" "climber 500"; do \
	  set -- $$game; \
	  $(RUN) playfield run examples/$$1 --seed 4 --bot --json --ticks $$2 --screenshot docs/pictures/$$1.png || exit 1; \
	done

# Some rows open a window, so with no display this runs under Xvfb.
bench: $(FETCHED)
	$(if $(DISPLAY),,$(if $(shell command -v xvfb-run),xvfb-run -a -s "-screen 0 1920x1200x24")) $(RUN) --group bench python -m benchmarks $(ROWS)

# Debian ships Python without venv's pip, and then uv's own installer does the job.
.tools/bin/uv:
	@echo "Fetching uv into .tools/"
	@python3 -m venv .tools >/dev/null 2>&1 && .tools/bin/pip install --quiet uv || \
	python3 -c "from urllib.request import *; print(urlopen(Request('https://astral.sh/uv/install.sh', headers={'User-Agent': 'make'})).read().decode())" \
	| UV_UNMANAGED_INSTALL=.tools/bin sh
	@test -x $@
