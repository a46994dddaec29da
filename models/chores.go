package models

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"
)

// startChores starts what a server does in the background until the store is closed.
func (s *Store) startChores() {
	s.every(time.Minute, "finishing a rename or a merge failed", s.finishPlayerChanges)
	s.every(time.Hour, "tidying the database failed", func(ctx context.Context) error {
		return errors.Join(s.finishErasures(ctx), s.forgetOldReceipts(ctx))
	})
	// Until this server hears the others, its streams would be told to refresh, for fear of a change that they missed.
	s.startAndAwait(pingTimeout, func(ready func()) {
		s.db.Listen(s.running, s.log, func(notice string) {
			s.hear(notice)
			ready()
		})
	})
}

// startAndAwait starts a chore, and waits a moment for it to be ready or to end.
func (s *Store) startAndAwait(patience time.Duration, chore func(ready func())) {
	waiting, ready := context.WithTimeout(context.Background(), patience)
	s.chores.Go(func() {
		defer ready()
		chore(ready)
	})
	<-waiting.Done()
}

// repeat does a chore now, after each period and whenever it is woken, until the store is closed.
func (s *Store) repeat(period time.Duration, wake <-chan struct{}, chore func()) {
	for ticks := time.Tick(period); s.running.Err() == nil; {
		chore()
		select {
		case <-ticks:
		case <-wake:
		case <-s.running.Done():
		}
	}
}

// every repeats a chore in the background, and logs its failures.
func (s *Store) every(period time.Duration, failure string, chore func(context.Context) error) {
	s.chores.Go(func() {
		s.repeat(period, nil, func() {
			if err := chore(s.running); err != nil && s.running.Err() == nil {
				s.log.Error(failure, "cause", err)
			}
		})
	})
}

// forHouseholds does a job for each household that a query finds. One that fails does not hold the others up.
func (s *Store) forHouseholds(
	ctx context.Context, job func(Scope, context.Context) error, ids func(*gorm.DB) *gorm.DB,
) error {
	var households []string
	err := s.query(ctx, func(db *gorm.DB) error { return ids(db).Scan(&households).Error })
	for _, id := range households {
		err = errors.Join(err, job(Scope{store: s, household: id}, ctx))
	}
	return err
}
