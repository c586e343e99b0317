"""The Snakemake run that studies take part in: twinplane's own, or one that has it as a module."""

import logging
import math
import os
import signal
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from twinplane.errors import UserError
from twinplane.interrupts import interrupt_on_signals
from twinplane.pipeline.config.file_check import check_config_file
from twinplane.pipeline.execution.console import Console
from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.given_config import config_layers, with_defaults
from twinplane.pipeline.locations import CACHE
from twinplane.pipeline.plan import resources
from twinplane.pipeline.platform_check import check_snakemake, check_system
from twinplane.pipeline.snakemake import internals, refusals
from twinplane.pipeline.snakemake.internals import Job, Rule
from twinplane.pipeline.snakemake.log_filter import LogFilter
from twinplane.pipeline.snakemake.refusals import plain_errors
from twinplane.pipeline.snakemake.study_rules import StudyRules
from twinplane.pipeline.study import SUMMARIES, Role

CACHE_RULES = ("download", "audit", "normalize", "inject_noise", "fit")
HOUSEKEEPING = ("prune", "retry")
RULES = (*CACHE_RULES, *SUMMARIES, "winner", "all", "publish", *HOUSEKEEPING)
# Each rule's group and that group's size, where no profile gives it one.
GROUPS = {
    "normalize": ("twinplane_prepare", 20),
    "inject_noise": ("twinplane_prepare", 20),
    "fit": ("twinplane_fits", 40),
}
GROUPED = "TWINPLANE_GROUPED"  # tells a cluster job that it has asked for one member's resources


@dataclass(frozen=True)
class _OurRule:
    rule: Rule
    stage: str  # its name in our Snakefile
    study: StudyRules


class Host:
    def __init__(self, workflow: Any, logger: logging.Logger) -> None:
        with plain_errors():
            check_system()
            check_snakemake()
        self._workflow, self._logger = internals.Workflow(workflow), logger
        self.is_cluster_job = self._workflow.is_cluster_job
        self._folder = Path.cwd()
        # A cluster job has asked for little memory.
        self._pool = Pool(idle_for_each_job=2) if self.is_cluster_job else Pool()
        self._log = LogFilter(Console(), self._workflow.is_dry_run)
        self._studies: list[StudyRules] = []
        self._rules: dict[int, _OurRule] = {}  # by identity: rules of one name compare equal
        self._default_target: str | None = None
        self._is_twinplanes_own = False
        if self._workflow.is_main:
            with plain_errors():
                refusals.check_file_system(self._workflow)
        if not self._workflow.is_verbose:
            self._log.hide_explained_errors(logger)
        self._workflow.trust_keys(self._is_ours)
        self._workflow.keep_cached_outputs()
        self._workflow.before_job_graph(self._settle_rules)
        self._workflow.after_job_graph(self._check_jobs)
        self._workflow.before_first_job(self._begin)

    def config_files(self, snakefile_folder: str) -> list[Path]:
        if self._workflow.module_name():
            return []
        self._logger.addFilter(lambda record: not internals.says_config_is_extended(record))
        with plain_errors():
            return config_layers(Path(snakefile_folder))

    def study(self, config: Mapping[str, Any]) -> StudyRules:
        self._default_target = self._workflow.default_target
        module = self._workflow.module_name()
        with plain_errors(module):
            return self._module_study(module, config) if module else self._own_study(config)

    def adopt(self, study: StudyRules, rules: Any) -> None:
        """Take note of the rules that the Snakefile has just defined."""
        for stage, rule in internals.named_rules(rules).items():
            if stage in RULES:  # after an `include`, the others are the host's
                self._rules[id(rule)] = _OurRule(rule, stage, study)
        if study.module:
            self._workflow.default_target = self._default_target

    def files_to_keep(self) -> list[str]:
        """What any study of this workflow would use, even one that has yet to run."""
        return [file for study in self._studies for file in study.files_to_keep()]

    def _own_study(self, config: Mapping[str, Any]) -> StudyRules:
        self._is_twinplanes_own = True
        self._stop_workers_on_interrupt()  # planning reads tables; the scheduler undoes this
        for file in self._workflow.config_files() if self._workflow.is_main else []:
            check_config_file(Path(file))
        study = self._plan(config, None)
        self._studies.append(study)
        if self._workflow.is_main and not self._workflow.is_verbose:
            self._log.take_over(self._logger, study.conclude)
        return study

    def _module_study(self, module: str, given: object) -> StudyRules:
        config = with_defaults(given)
        for study in self._studies:
            if (study.module, study.given) == (module, config):
                return study  # each `use rule` reads the Snakefile again
            if study.given["study"] == config["study"]:
                raise UserError(
                    f"Module {study.module} also writes to {study.folder}. Give each module its "
                    "own `study`."
                )
        refusals.check_paths(self._workflow, [f"{CACHE}/"])
        study = self._plan(config, module)
        refusals.check_paths(self._workflow, [f"{study.folder}/"])
        self._studies.append(study)
        return study

    def _plan(self, config: Mapping[str, Any], module: str | None) -> StudyRules:
        workflow = self._workflow
        role = Role(workflow.is_main, workflow.is_cluster_job, workflow.is_dry_run, not module)
        return StudyRules(config, module, role, self._pool, self._log)

    def _settle_rules(self) -> None:
        self._rules = {k: ours for k, ours in self._rules.items() if self._workflow.has(ours.rule)}
        with plain_errors():
            refusals.check_working_folder(self._folder)
            if self._workflow.submits_jobs():
                refusals.check_file_system(self._workflow)  # the executor may rule one out
                refusals.check_submission(self._workflow)
            for ours in self._rules.values():
                refusals.check_rule(ours.rule)
        if not self._workflow.default_target and (targets := self._rules_for("all")):
            self._workflow.default_target = targets[0].rule.name
        if len(self._studies) > 1:
            for stage in CACHE_RULES:
                self._share_out_files(self._rules_for(stage))
        self._batch_cluster_jobs()
        self._workflow.time_groups(self._minutes_for)
        if self._workflow.is_main and self._workflow.may_submit_jobs():
            for study in self._studies:
                study.read_tables()

    def _minutes_for(self, jobs: list[Job]) -> int | None:
        """None if a member is the host's, or has a time of the user's choosing."""
        requests = []
        for job in jobs:
            ours = self._rules.get(id(internals.rule_of(job)))
            if ours is None or ours.stage not in GROUPS:
                return None
            requests.append(ours.study.request(str(job.output[0])))
            if job.resources.get("runtime") != resources.minutes(requests[-1:], job.attempt):
                return None
        return resources.minutes(requests, max(job.attempt for job in jobs))

    def _rules_for(self, *stages: str) -> list[_OurRule]:
        return [ours for ours in self._rules.values() if ours.stage in stages]

    def _share_out_files(self, rules: list[_OurRule]) -> None:
        """A file that several studies need is made by the one that allows it the most time."""
        studies = sorted((ours.study for ours in rules), key=lambda s: -(s.time_limit or math.inf))

        def is_maker(study: StudyRules, file: str) -> bool:
            return study is next((each for each in studies if each.plans(file)), studies[0])

        for ours in rules:
            internals.limit_outputs(ours.rule, partial(is_maker, ours.study))

    def _batch_cluster_jobs(self) -> None:
        """Without groups, each cell would be a cluster job, and start a Python of its own."""
        rules = self._rules_for(*GROUPS)
        if self._workflow.submits_jobs() and not any(ours.rule.group for ours in rules):
            os.environ[GROUPED] = "1"
            self._workflow.pass_to_jobs(GROUPED)
            for ours in rules:
                self._workflow.group(ours.rule, *GROUPS[ours.stage])
                self._workflow.take_turns(ours.rule)
        elif self.is_cluster_job and GROUPED in os.environ:
            for ours in rules:
                self._workflow.take_turns(ours.rule)

    def _check_jobs(self) -> None:
        if self._workflow.is_main and self._workflow.executes():
            for study in self._studies_of(self._workflow.jobs()):
                with plain_errors(study.module):
                    refusals.check_not_remade(study.user_files(), self._workflow.jobs_to_run())

    def _begin(self) -> None:
        self._log.console.start()
        # Even with no job of ours in sight, since a host's checkpoint can bring some in.
        self._workflow.run_in_threads(self._is_ours)
        self._workflow.schedule_quickly(self._is_ours)
        self._stop_workers_on_interrupt()
        if any(map(self._is_ours, self._workflow.jobs_to_run())):
            self._workflow.drop_rate_limit(even_if_chosen=self._is_twinplanes_own)
        if self._workflow.is_main:
            at_work = self._studies_of(self._workflow.jobs_to_run())
            for study in self._studies:
                study.begin(has_jobs=study in at_work)

    def _is_ours(self, job: Job) -> bool:
        return id(internals.rule_of(job)) in self._rules

    def _studies_of(self, jobs: list[Job]) -> set[StudyRules]:
        rules = (self._rules[id(internals.rule_of(job))] for job in jobs if self._is_ours(job))
        return {ours.study for ours in rules if ours.stage not in HOUSEKEEPING}

    def _stop_workers_on_interrupt(self) -> None:
        """Snakemake would wait for the running cells, however long they take."""
        if self._is_twinplanes_own and self._workflow.is_main:
            interrupt_on_signals(self._pool.close)
            return
        handler = signal.getsignal(signal.SIGINT)
        if not callable(handler) or threading.current_thread() is not threading.main_thread():
            return

        def interrupt(number: int, frame: FrameType | None) -> None:
            try:
                handler(number, frame)
            except BaseException:  # a host's handler may let the run go on
                self._pool.close()
                raise

        signal.signal(signal.SIGINT, interrupt)


_hosts: dict[int, Host] = {}


def host_of(workflow: Any, logger: logging.Logger) -> Host:
    """The studies of one workflow share their workers."""
    if id(workflow) not in _hosts:
        _hosts[id(workflow)] = Host(workflow, logger)
    return _hosts[id(workflow)]
