import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Inquiry } from '../engine/engine.js';
import { withFile } from '../model/history.js';
import { useSession } from './context.js';

export function useAsking(): (inquiry: Inquiry) => Promise<void> {
  const session = useSession();
  return async (inquiry) => {
    const project = session.project.peek();
    const reply = await session.question.start(project, (engine, ticket) => engine.ask(ticket, project, inquiry));
    if (!reply?.file) return;
    const isCurrent = session.project.peek() === project;
    session.change(withFile(session.project.peek(), reply.file.path, reply.file.text));
    if (isCurrent)
      session.question.result.value = { ...session.question.result.peek()!, project: session.project.peek() };
  };
}

/** Has any answer to another question marked as out of date. Gives the question as text. */
export function useSubject(inquiry: Inquiry): string {
  const [{ question }, subject] = [useSession(), JSON.stringify(inquiry)];
  useLayoutEffect(() => {
    question.subject.value = subject;
  }, [subject]);
  return subject;
}

export function Asking(props: { verb: string; inquiry: Inquiry; children?: ComponentChildren }): JSX.Element {
  const ask = useAsking();
  useSubject(props.inquiry);
  return (
    <form
      class="fields"
      onSubmit={(event) => {
        event.preventDefault();
        void ask(props.inquiry);
      }}
    >
      {props.children}
      <button type="submit" class="button strong">
        {props.verb}
      </button>
    </form>
  );
}
