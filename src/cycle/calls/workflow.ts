import type { Settings, WorkflowAct } from '../../config/settings.ts';
import type { Act } from '../cycle.ts';

/** Řehoř's tools and scripts. A script's acts are in the order in which it does them. */
const BUILT_IN: Record<string, Act[]> = {
  bot_status_update: ['status'],
  task_add: ['task'],
  task_update: ['task'],
  task_remove: ['task'],
  memory_store: ['memory'],
  memory_delete: ['note'],
  progress_store: ['note'],
  store_org_member: ['note'],
  slack_notify: ['note'],
  slack_send_digest: ['note'],
  'slack_notify.py': ['note'],
  'triage.py': ['read'],
  'claim_ticket_operations.py': ['ticket', 'transition', 'task'],
  'push_and_pr_operations.py': ['push', 'pr'],
  'post_pr.py': ['task', 'transition', 'comment'],
  'post_pr_operations.py': ['task', 'transition', 'comment'],
  'wrap_up.py': ['transition', 'comment', 'task'],
  'claim_onboarding.py': ['ticket', 'transition', 'task'],
  'create_phase_tickets.py': ['ticket'],
  'post_intake.py': ['comment'],
  'post_plan.py': ['comment'],
  'post_konflux_questions.py': ['comment'],
  'post_konflux_instructions.py': ['comment'],
  'post_manual_steps.py': ['comment'],
};

/** The acts of a tool or a script, by its name. */
export type Workflow = Map<string, Act[]>;

export function createWorkflow(settings: Settings): Workflow {
  const own: Workflow = new Map();
  for (const [act, names] of Object.entries(settings.workflow?.tools ?? {}) as [WorkflowAct, string[]][]) {
    for (const name of names) own.set(name, [...(own.get(name) ?? []), act]);
  }
  return new Map([...Object.entries(BUILT_IN), ...own]);
}
