import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Session } from '../model/session.js';

export const SessionContext = createContext<Session>(undefined as never);

export const useSession = (): Session => useContext(SessionContext);
