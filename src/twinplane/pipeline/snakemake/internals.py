"""Every use of Snakemake beyond its documented interface, each with its reason.

A module has no profile and no ``onstart``, and a host's settings are not ours to change. So what
twinplane needs is arranged here for its own rules alone. ``tests/pipeline/test_module.py`` and
``tests/pipeline/execution/`` run each of these with the real Snakemake. ``platform_check.py``
looks for the names first, so none is imported before it is needed.
"""

import heapq
import logging
from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from twinplane.pipeline.locations import in_cache

Rule: TypeAlias = Any
Job: TypeAlias = Any
IsOurs = Callable[[Job], bool]

JOBS_TO_CHOOSE_FROM = 64
DEFAULT_RATE_LIMIT = (100, 1)  # jobs, seconds
SLOT = "twinplane_slot"


class Workflow:
    """Snakemake's ``workflow`` object."""

    def __init__(self, workflow: Any) -> None:
        self._inner = workflow
        self.is_main: bool = workflow.is_main_process  # each spawned job reads the Snakefile too
        self.is_cluster_job: bool = workflow.remote_exec
        self.is_dry_run: bool = workflow.output_settings.dryrun
        self.is_verbose: bool = workflow.output_settings.verbose

    # While the Snakefile is read

    def module_name(self) -> str | None:
        modifier = self._inner.modifier
        return None if modifier.is_main_snakefile() else modifier.namespace

    def moves(self, path: str) -> bool:
        """Whether a ``prefix`` or ``replace_prefix``, of any enclosing module, changes the path."""
        return self._inner.modifier.path_modifier.replace_prefix(path) != path

    def config_files(self) -> list[str]:
        return self._inner.configfiles

    def storage_provider(self) -> str | None:
        return self._inner.storage_settings.default_storage_provider

    def may_submit_jobs(self) -> bool:
        """The executor is not known yet, but only one that submits jobs has a number of nodes."""
        return self._inner.nodes is not None

    def lacks_shared_files(self) -> bool:
        from snakemake.settings.types import SharedFSUsage

        shared = self._inner.storage_settings.shared_fs_usage
        return self.may_submit_jobs() and SharedFSUsage.INPUT_OUTPUT not in shared

    def has(self, rule: Rule) -> bool:
        """A ``use rule`` can leave a rule out, or replace it."""
        return self._inner.is_rule(rule.name) and self._inner.get_rule(rule.name) is rule

    @property
    def default_target(self) -> str | None:
        """A module's rules would take it from the host's."""
        return self._inner.default_target

    @default_target.setter
    def default_target(self, name: str | None) -> None:
        self._inner.default_target = name

    def before_job_graph(self, function: Callable[[], None]) -> None:
        """Only then are the executor and all of a host's rules known."""

        def prepare(call: Callable[..., None], **options: Any) -> None:
            function()
            call(**options)

        _wrap(self._inner, "_prepare_dag", prepare)

    def after_job_graph(self, function: Callable[[], None]) -> None:
        """The jobs are known, and the host's ``onstart`` has not been called."""

        def build(call: Callable[[], None]) -> None:
            call()
            function()

        _wrap(self._inner, "_build_dag", build)

    def before_first_job(self, function: Callable[[], None]) -> None:
        """``onstart`` is not called in a module or a cluster job. A dry run or --touch skips it."""
        from snakemake.scheduling.job_scheduler import JobScheduler

        schedule = JobScheduler.schedule

        def prepare_and_schedule(scheduler: Any) -> bool:
            if scheduler.workflow is self._inner and not (scheduler.dryrun or scheduler.touch):
                function()
            return schedule(scheduler)

        JobScheduler.schedule = prepare_and_schedule

    def trust_keys(self, is_ours: IsOurs) -> None:
        """``--rerun-triggers mtime --rerun-incomplete``. Our rules have no params or software."""

        def changed(call: Callable[..., Any], job: Job, **options: Any) -> Any:
            return [] if is_ours(job) else call(job, **options)

        async def incomplete(call: Callable[[Job], Any], job: Job) -> list[str]:
            files = await call(job)
            if not is_ours(job):
                return files
            # A cached file is whole, even if its job was stopped before it could say so.
            self._inner.dag.forcefiles.update(f for f in files if f and not in_cache(f))
            return []

        def build(call: Callable[[], None]) -> None:
            _wrap(self._inner.persistence, "incomplete", incomplete)
            for check in ("input_changed", "code_changed"):
                _wrap(self._inner.persistence, check, changed)
            call()

        _wrap(self._inner, "_build_dag", build)

    def keep_cached_outputs(self) -> None:
        """A job that fails would delete its output, or copy an older one over it in place.

        But ours are whole or absent, and another project that shares the cache may have made them.
        """
        from snakemake.jobs import Job as AnyJob

        cleanup = AnyJob.cleanup

        async def spare(job: Job, skipped: Iterable[str]) -> None:
            await cleanup(job, [*skipped, *filter(in_cache, job.output)])

        def unless_cached(call: Callable[[Path], Any], file: Path) -> Any:
            return False if in_cache(file) else call(file)

        def build(call: Callable[[], None]) -> None:
            for step in ("backup_output", "restore_output"):
                _wrap(self._inner.persistence, step, unless_cached)
            call()

        AnyJob.cleanup = spare
        _wrap(self._inner, "_build_dag", build)

    # Once it has been read

    def executes(self) -> bool:
        """As opposed to --summary, --dag, --unlock and the like."""
        return self._inner.executor_plugin is not None

    def submits_jobs(self) -> bool:
        return self.is_main and self._inner.non_local_exec

    def submits_all_at_once(self) -> bool:
        return self.submits_jobs() and self._inner.remote_execution_settings.immediate_submit

    def jobs(self) -> list[Job]:
        """All that the targets depend on, even those that are up to date."""
        return list(self._inner.dag.jobs)

    def jobs_to_run(self) -> list[Job]:
        return list(self._inner.dag.needrun_jobs())

    def pass_to_jobs(self, variable: str) -> None:
        self._inner.register_envvars(variable)

    def group(self, rule: Rule, name: str, members: int) -> None:
        """``--groups`` and ``--group-components``, which only a profile could give."""
        rule.group = name
        settings = self._inner.group_settings
        settings.group_components = {name: members, **settings.group_components}

    def time_groups(self, minutes_of: Callable[[list[Job]], int | None]) -> None:
        """Snakemake adds up whole minutes, so cells of a second would each ask for one."""
        from snakemake.jobs import GroupJob

        summed = GroupJob.resources.fget

        def resources(group: Any) -> Any:
            if group._resources is None and group.dag.workflow is self._inner:
                asked = dict(summed(group).items())
                if minutes := minutes_of(list(group.jobs)):
                    group._resources = asked | {"runtime": min(minutes, asked["runtime"])}
            return summed(group)

        GroupJob.resources = property(resources)

    def take_turns(self, rule: Rule) -> None:
        """One job at a time in each cluster job. ``--cores 1`` would cap a host's threads too."""
        rule.resources[SLOT] = 1
        self._inner.register_resource(SLOT, 1)
        self._inner.resource_scopes[SLOT] = "local"

    def run_in_threads(self, is_ours: IsOurs) -> None:
        """``--force-use-threads``, which would make a host's ``run:`` rules share one process."""
        executor = self._inner.scheduler._executor

        def run(call: Callable[[Job], Any], job: Job) -> Any:
            if not is_ours(job):
                return call(job)
            threaded = copy(executor)
            threaded.use_threads = True
            return type(executor).run_single_job(threaded, job)

        if hasattr(executor, "run_single_job"):  # beside any other, local jobs are threads anyway
            _wrap(executor, "run_single_job", run)

    def schedule_quickly(self, is_ours: IsOurs) -> None:
        """``--scheduler greedy --scheduler-subsample``, unless a job of the host's is ready."""
        scheduler = self._inner.scheduler
        chosen = scheduler._job_selector

        def select(call: Callable[[set[Job]], Any], ready: set[Job]) -> Any:
            others = {job for job in ready if not is_ours(job)}
            ours = heapq.nlargest(JOBS_TO_CHOOSE_FROM, ready - others, lambda job: job.priority)
            scheduler._job_selector = chosen if others else scheduler.job_selector_greedy
            return call(others.union(ours))

        _wrap(scheduler, "job_selector", select)

    def drop_rate_limit(self, even_if_chosen: bool) -> None:
        """No option does. Each finished job would leave a timer that wakes the scheduler every
        second, and after a few hundred jobs those take half a core."""
        scheduler = self._inner.scheduler
        if self._inner.local_exec and (limit := scheduler.job_rate_limiter):
            is_default = (limit.max_jobs, limit.timespan) == DEFAULT_RATE_LIMIT
            scheduler.job_rate_limiter = None if is_default or even_if_chosen else limit


def named_rules(rules: Any) -> dict[str, Rule]:
    """The rules in a Snakefile's ``rules``, by the names that they have there."""
    return {name: proxy.rule for name, proxy in rules._rules.items()}


def rule_of(job: Job) -> Rule | None:
    return None if job.is_group() else job.rule


def isolating_directive(rule: Rule) -> str | None:
    settings = {
        "conda": rule.conda_env,
        "container": rule.container_img,
        "envmodules": rule.env_modules,
        "shadow": rule.shadow_depth,
    }
    return next((directive for directive, value in settings.items() if value), None)


def limit_outputs(rule: Rule, may_make: Callable[[str], bool]) -> None:
    """Two studies have rules with the same patterns, which Snakemake would call ambiguous."""
    _wrap(rule, "is_producer", lambda call, file: call(file) and may_make(file))


def console_handlers(logger: logging.Logger) -> Iterable[logging.Handler]:
    """A filter on the logger itself would thin out the log file too."""
    return (handler for handler in logger.handlers if handler.name == "DefaultStreamHandler")


def says_up_to_date(record: logging.LogRecord) -> bool:
    """No handler is called when there is nothing to do."""
    from snakemake.common import NOTHING_TO_BE_DONE_MSG

    return record.msg is NOTHING_TO_BE_DONE_MSG


def warns_of_an_output(record: logging.LogRecord) -> bool:
    """That it came from another run, or had no older version. These warnings have no event."""
    return record.funcName in ("prepare", "restore_output")


def says_config_is_extended(record: logging.LogRecord) -> bool:
    """It would be said for each of our layers of defaults."""
    return "is extended by additional config" in str(record.msg)


def _wrap(owner: Any, method: str, wrapper: Callable[..., Any]) -> None:
    setattr(owner, method, partial(wrapper, getattr(owner, method)))
